"""A small course to try the whole loop on. Its lectures and corrections are model-written."""

from importlib.resources import files
from pathlib import Path

from django.db import transaction

from annotation.models import Corpus, Course, Origin, State, Unit, User
from annotation.services import courses, editing, registry
from annotation.services.imports import planning
from annotation.services.imports.steps import Request
from annotation.services.imports.uploads import Upload
from mtengine import corpora

NAME = "Demo course"
MODEL = "google-t5/t5-small"
MINUTES = 2
DESCRIPTION = (
    "These lectures and the French corrections of the first five are model-written. "
    "Look at the drafts of the last lecture, press Retrain on the Models page, and look again."
)
FOLDER = Path(str(files("annotation") / "demo"))


@transaction.atomic
def create_course() -> Course:
    """In a pool of its own, so that nothing model-written reaches a real course's models."""
    if existing := courses.find(NAME):
        return existing
    course = courses.create(by=None, name=NAME, source="en", targets=["fr"], private=True)
    course.description = DESCRIPTION
    course.save()
    course.language_pairs.update(minutes=MINUTES, retrains_itself=False)
    registry.add_base(course.language_pairs.get(), name=MODEL, reason="Small enough to retrain on a laptop.")
    planning.carry_out(Request.of(None, course), map(Upload.from_path, FOLDER.glob("*.srt")))
    return course


@transaction.atomic
def add_corrections(course: Course) -> None:
    """Confirm the shipped corrections over the drafts, the way a translator would. Does so once."""
    if course.description != DESCRIPTION or Corpus.objects.filter(language_pair__pool=course.pool).exists():
        return
    author, _ = User.objects.get_or_create(username="model-written", defaults={"password": "!"})
    membership = course.memberships.create(user=author)
    french = {
        pair.source: pair.target for pair in corpora.read_pairs(FOLDER / "corrections.en-fr.tsv", "en", "fr")
    }
    units = Unit.objects.filter(translation__lecture__course=course, segment__text__in=french, version=0)
    for unit_id, source in units.order_by("pk").values_list("pk", "segment__text"):
        editing.save(author=author, unit_id=unit_id, edit=editing.Edit(0, french[source], State.TRANSLATED))
    membership.delete()
    Corpus.objects.filter(language_pair__pool=course.pool).update(origin=Origin.MODEL_WRITTEN)
