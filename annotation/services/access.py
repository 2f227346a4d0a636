"""Who may see and do what. `None` stands for the machine's operator: a command or a schedule."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.models import Course, LanguagePair, Membership, Role, Translation, Unit, User
from annotation.services.prepared import prepared


def courses(user: User) -> QuerySet[Course]:
    if _is_admin(user):
        return Course.objects.all()
    return Course.objects.filter(Exists(_memberships(user).filter(course=OuterRef("pk"))))


def translations(user: User) -> QuerySet[Translation]:
    """Those that `user` may read and edit."""
    return Translation.objects.filter(_is_member(user, via=""))


def language_pairs(user: User, course: Course) -> QuerySet[LanguagePair]:
    """Those of the course in which `user` works."""
    if _is_admin(user):
        return course.language_pairs.all()
    in_language = Q(language="") | Q(language=OuterRef("target"))
    return course.language_pairs.filter(Exists(_memberships(user).filter(in_language, course=course)))


def units(user: User) -> QuerySet[Unit]:
    """Retired ones too, as an editor that is still open must be able to save to them."""
    return Unit.with_retired.filter(_is_member(user, via="translation__"))


def role(user: User, translation: Translation) -> Role:
    """The highest that `user`, a member, holds in this translation's course and language."""
    if _is_admin(user):
        return Role.MANAGER
    languages = ("", translation.language_pair.target)
    return Role(
        max(held for held, language in _roles(user, translation.lecture.course_id) if language in languages)
    )


def is_manager(user: User | None, course: Course, language: str = "") -> bool:
    """In `language`, if one is given, and otherwise in any."""
    if user is None or _is_admin(user):
        return True
    managed = {held_in for held, held_in in _roles(user, course.pk) if held >= Role.MANAGER}
    return bool(managed & {"", language} if language else managed)


@prepared
def _roles(user: User, course_id: int) -> "QuerySet[Membership, tuple[int, str]]":
    return _memberships(user).filter(course=course_id).values_list("role", "language")


def require_manager(user: User | None, course: Course) -> None:
    if not is_manager(user, course):
        raise PermissionDenied(_("Only a manager of this course can do that."))


def require_admin(user: User | None) -> None:
    if user is not None and not _is_admin(user):
        raise PermissionDenied(_("Only an admin can do that."))


def _is_admin(user: User) -> bool:
    return user.is_active and user.is_superuser


def _memberships(user: User) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user) if user.is_active else Membership.objects.none()


def _is_member(user: User, via: str) -> Q:
    if _is_admin(user):
        return Q()
    in_language = Q(language="") | Q(language=OuterRef(f"{via}language_pair__target"))
    return Q(Exists(_memberships(user).filter(in_language, course=OuterRef(f"{via}lecture__course"))))
