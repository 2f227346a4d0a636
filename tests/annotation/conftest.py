from contextlib import closing

import pytest

from annotation.jobs import runner
from annotation.jobs.leases import Lease
from annotation.models import Job, State, Translation, User
from annotation.services import courses, editing, registry
from annotation.services.imports import planning
from annotation.services.imports.steps import Request
from annotation.services.imports.uploads import Upload
from mtengine.backends.local import LocalEngine
from tests.data import T5
from tests.samples import LECTURE


@pytest.fixture(autouse=True)
def home(db, settings, tmp_path, model_cache):
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()
    (settings.HOME / "cache").symlink_to(model_cache)
    return settings.HOME


@pytest.fixture(scope="package")
def engine(model_cache):
    with closing(LocalEngine(model_cache)) as engine:
        yield engine


@pytest.fixture
def run_jobs(engine):
    def run(engine=engine):
        for job in Job.objects.filter(state=Job.State.QUEUED).order_by("pk"):
            runner.run(Lease.claim(job.pk), engine)

    return run


@pytest.fixture
def admin():
    return User.objects.create_superuser("admin", password="a long passphrase")


@pytest.fixture
def course(admin):
    return courses.create(by=admin, name="Physics", source="en", targets=["fr"])


@pytest.fixture
def language_pair(course):
    return course.language_pairs.get()


@pytest.fixture
def base(language_pair):
    return registry.add_base(language_pair, name=T5, reason="")


@pytest.fixture
def add_version(language_pair):
    def add(**fields):
        return registry.add(
            language_pair, **{"name": "direct", "folder": "run", "verdict": "promote", **fields}
        )

    return add


@pytest.fixture
def bring(course):
    """Imports `files`, by name, and returns the outcome."""

    def carry_out(files, by=None, choices=None, **options):
        uploads = [Upload(name, content) for name, content in files.items()]
        return planning.carry_out(Request.of(by, course, **options), uploads, choices)

    return carry_out


@pytest.fixture
def upload(course):
    def add(content=LECTURE, name="week1.srt", course=course):
        outcome = planning.carry_out(Request.of(None, course), [Upload(name, content)])
        return Translation.objects.filter(lecture=outcome.added[0]).order_by("pk").first()

    return add


@pytest.fixture
def translation(upload):
    return upload()


@pytest.fixture
def unit(translation):
    return translation.units.get(position=0)


def _member(course, name):
    user = User.objects.create_user(name)
    course.memberships.create(user=user)
    return user


@pytest.fixture
def asha(course):
    return _member(course, "asha")


@pytest.fixture
def ravi(course):
    return _member(course, "ravi")


@pytest.fixture
def outsider():
    return User.objects.create_user("outsider")


@pytest.fixture
def confirm(admin):
    def save(unit, text, author=admin, state=State.TRANSLATED):
        unit.refresh_from_db()
        return editing.save(author=author, unit_id=unit.pk, edit=editing.Edit(unit.version, text, state))[1]

    return save
