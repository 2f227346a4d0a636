from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.models import Course, Lecture, Membership, Pool, Revision, Role, Translation, User
from annotation.services import access, accounts, lectures, pools
from annotation.wording import language_name
from mtengine.errors import InputError

MAX_NAME_LENGTH = 200
EVERY_LANGUAGE = "*"
"""No tag, so only a role that is held in all languages covers it."""


@transaction.atomic
def create(
    *, by: User | None, name: str, source: str, targets: Sequence[str], private: bool = False
) -> Course:
    access.require_admin(by)
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(
            _("A course needs a name of at most %(most)s characters.") % {"most": MAX_NAME_LENGTH}
        )
    if Course.objects.filter(name__iexact=name).exists():
        raise InputError(_("There is already a course named “%(name)s”.") % {"name": name})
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
    if Revision.objects.filter(unit__translation__in=translations).exclude(kind__in=Revision.FILLS).exists():
        raise InputError(
            _("%(language)s cannot be removed, as people have worked on it.")
            % {"language": language_name(target)}
        )
    if not course.language_pairs.exclude(target=target).exists():
        raise InputError(_("A course needs at least one language. Add another first."))
    translations.delete()
    course.language_pairs.remove(*course.language_pairs.filter(target=target))


def add_member(*, by: User, course: Course, username: str, role: Role, language: str = "") -> Membership:
    """A manager of one language adds people to that language only."""
    access.require_manager(by, course)
    if language and not course.language_pairs.filter(target=language).exists():
        raise InputError(
            _("“%(course)s” is not being translated into “%(language)s”.")
            % {"course": course, "language": language}
        )
    if not access.is_manager(by, course, language or EVERY_LANGUAGE):
        raise InputError(_("Choose a language that you manage."))
    user = accounts.named(username)
    membership, is_new = course.memberships.get_or_create(
        user=user, language=language, defaults={"role": role}
    )
    if not is_new:
        raise InputError(
            _("%(user)s is already in the course. An admin can change their role.") % {"user": user}
        )
    return membership


def find(name: str) -> Course | None:
    return Course.objects.filter(name__iexact=name.strip()).first()


def named(name: str) -> Course:
    if course := find(name):
        return course
    known = ", ".join(f"“{course}”" for course in Course.objects.all()[:10]) or _("none yet")
    raise InputError(
        _("There is no course named “%(name)s”. Courses: %(known)s.") % {"name": name, "known": known}
    )


def lecture_named(course: Course, title: str) -> Lecture:
    if lecture := course.lectures.filter(title__iexact=title.strip()).first():
        return lecture
    raise InputError(_("“%(course)s” has no lecture named “%(title)s”.") % {"course": course, "title": title})


def find_or_create(*, name: str, source: str, targets: Sequence[str]) -> Course:
    with transaction.atomic():
        course = find(name) or create(by=None, name=name, source=source, targets=targets)
    if course.source != source:
        raise InputError(
            _("The lectures of “%(course)s” are in %(language)s (%(source)s).")
            % {"course": course, "language": language_name(course.source), "source": course.source}
        )
    for target in targets:
        add_language(by=None, course=course, target=target)
    return course
