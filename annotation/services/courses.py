from collections.abc import Sequence

from django.db import transaction

from annotation.models import Course, Lecture, Pool, Revision, Translation, User
from annotation.services import access, lectures, pools
from mtengine import languages
from mtengine.errors import InputError

MAX_NAME_LENGTH = 200


@transaction.atomic
def create(
    *, by: User | None, name: str, source: str, targets: Sequence[str], private: bool = False
) -> Course:
    access.require_admin(by)
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"A course needs a name of at most {MAX_NAME_LENGTH} characters.")
    if Course.objects.filter(name__iexact=name).exists():
        raise InputError(f"There is already a course named “{name}”.")
    pool = Pool.objects.create(name=name) if private else pools.shared()
    course = Course.objects.create(name=name, source=source, pool=pool)
    for target in targets:
        add_language(by=by, course=course, target=target)
    return course


def add_language(*, by: User | None, course: Course, target: str) -> None:
    """Translate the course, and the lectures already in it, into `target` too."""
    access.require_admin(by)
    language_pair = pools.language_pair(course.pool, course.source, target)
    course.language_pairs.add(language_pair)
    for lecture in course.lectures.exclude(translations__language_pair=language_pair):
        lectures.start_translation(lecture.current_transcript(), language_pair)


@transaction.atomic
def remove_language(*, by: User | None, course: Course, target: str) -> None:
    """For one that was added by mistake. A language in which anyone has typed stays."""
    access.require_admin(by)
    translations = Translation.objects.filter(lecture__course=course, language_pair__target=target)
    if Revision.objects.filter(unit__translation__in=translations).exists():
        raise InputError(f"{languages.name(target)} cannot be removed, as people have worked on it.")
    if not course.language_pairs.exclude(target=target).exists():
        raise InputError("A course needs at least one language. Add another first.")
    translations.delete()
    course.language_pairs.remove(*course.language_pairs.filter(target=target))


def find(name: str) -> Course | None:
    return Course.objects.filter(name__iexact=name.strip()).first()


def named(name: str) -> Course:
    if course := find(name):
        return course
    known = ", ".join(f"“{course}”" for course in Course.objects.all()[:10]) or "none yet"
    raise InputError(f"There is no course named “{name}”. Courses: {known}.")


def lecture_named(course: Course, title: str) -> Lecture:
    if lecture := course.lectures.filter(title__iexact=title.strip()).first():
        return lecture
    raise InputError(f"“{course}” has no lecture named “{title}”.")


def find_or_create(*, name: str, source: str, targets: Sequence[str]) -> Course:
    with transaction.atomic():
        course = find(name) or create(by=None, name=name, source=source, targets=targets)
    if course.source != source:
        raise InputError(
            f"The lectures of “{course}” are in {languages.name(course.source)} ({course.source})."
        )
    for target in targets:
        add_language(by=None, course=course, target=target)
    return course
