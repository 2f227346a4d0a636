"""Any member in the language adds terms and changes their own. Reviewers change anyone's, and import."""

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.utils.translation import gettext as _

from annotation.models import Course, Role, User


def role(user: User | None, course: Course, language: str) -> Role:
    """To anyone else, the glossary does not exist."""
    held = None
    if course.language_pairs.filter(target=language).exists():
        if user is None or (user.is_active and user.is_superuser):
            return Role.MANAGER
        memberships = course.memberships.filter(user=user, user__is_active=True, language__in=["", language])
        held = memberships.aggregate(highest=Max("role"))["highest"]
    if held is None:
        raise Course.DoesNotExist
    return Role(held)


def may_change(user: User | None, held: Role, author_id: int | None) -> bool:
    return may_overrule(held) or (user is not None and user.pk == author_id)


def may_overrule(held: Role) -> bool:
    """By importing, by changing anyone's term, or by choosing among alternatives."""
    return held >= Role.REVIEWER


def require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied(_("Only a reviewer or a manager can import terms, or change other people's."))
