"""Reviewers' verdicts, and the mark that each leaves on its unit."""

from enum import StrEnum
from itertools import zip_longest

from django.db.models import Max, QuerySet

from annotation.models import Review, Revision, Role, State, Translation, Unit, User
from annotation.services import access


class Mark(StrEnum):
    """The values of `Unit.review`."""

    NONE = ""
    CHANGED = "changed"
    RETURNED = "returned"
    REVISED = "revised"
    """Someone has worked on it since its review, so a reviewer wants to see what is new."""


def is_reviewer(user: User, translation_id: int) -> bool:
    translation = Translation.objects.select_related("language_pair").get(pk=translation_id)
    return access.role(user, translation) >= Role.REVIEWER


def record(*, reviewer: User, unit: Unit, text: str, reason: str) -> None:
    """Call just before the verdict's revision is applied. With a reason, it is a return."""
    submitted = _submitted(unit, reviewer) or text
    unit.reviews.create(
        version=unit.version + 1,
        reviewer=reviewer,
        verdict=Review.Verdict.RETURNED if reason else Review.Verdict.APPROVED,
        submitted=submitted,
        text=text,
        reason=reason,
    )
    unit.review = (
        Mark.RETURNED if reason else Mark.NONE if submitted.strip() == text.strip() else Mark.CHANGED
    )


def supersede(revision: Revision) -> None:
    """Call before a revision that is no verdict is applied. Only a verdict can approve a text."""
    unit = revision.unit
    if revision.kind != Revision.Kind.SOURCE:
        revision.state = min(revision.state, State.TRANSLATED)
    # A change or a return stays in the translator's sight until they confirm again.
    if revision.state == State.TRANSLATED if unit.review else unit.state == State.APPROVED:
        unit.review = Mark.REVISED


def behind_marks(units: QuerySet[Unit]) -> QuerySet[Review]:
    """The latest review of each of `units` that has a mark."""
    by_unit = Review.objects.filter(unit__in=units.exclude(review=Mark.NONE)).values("unit")
    return Review.objects.filter(pk__in=by_unit.annotate(last=Max("pk")).values("last")).select_related(
        "reviewer"
    )


def _submitted(unit: Unit, reviewer: User) -> str:
    """The text before reviewers touched it. Empty if it is all this reviewer's own."""
    applied = list(unit.revisions.exclude(version=None).order_by("-version"))
    for revision, before in zip_longest(applied, applied[1:]):
        if revision.kind == Revision.Kind.SOURCE:
            # What a split or a join did to the text is no reviewer's change.
            if before is None or before.text != revision.text:
                return revision.text
        elif revision.author_id != reviewer.pk:
            earlier = unit.reviews.filter(version=revision.version or 0).first()
            return earlier.submitted if earlier else revision.text
    return ""
