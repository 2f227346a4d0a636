"""How far translations have got, and what is keeping their drafts."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.models import Job, State, Translation, Unit
from annotation.services.prepared import prepared

# A worker picks a job up within a moment, so one that waits longer has none or is behind others.
PATIENCE = timedelta(seconds=4)


@dataclass(frozen=True)
class Notice:
    text: str
    is_problem: bool = False
    can_retry: bool = False
    bytes_done: int = 0
    bytes_total: int = 0

    @property
    def summary(self) -> str:
        """The first sentence, which is all that a translator needs."""
        return self.text.removesuffix(self.details).rstrip()

    @property
    def details(self) -> str:
        return self.text.partition(". ")[2] if self.can_retry else ""


@dataclass(frozen=True)
class Progress:
    translation: Translation
    total: int
    drafted: int
    confirmed: int
    approved: int
    notice: Notice | None

    @property
    def unconfirmed(self) -> int:
        return self.total - self.confirmed

    @property
    def is_drafting(self) -> bool:
        return self.drafted < self.total and not (self.notice and self.notice.is_problem)


def of(translations: QuerySet[Translation]) -> list[Progress]:
    counts = {row[0]: row[1:] for row in _tallies(Unit.objects.filter(translation__in=translations))}
    ordered = translations.select_related("lecture", "language_pair", "prefill").order_by("lecture", "pk")
    return [_progress(translation, counts) for translation in ordered]


def of_one(translation: Translation) -> Progress:
    return _progress(translation, {row[0]: row[1:] for row in _tallies_of(translation.pk)})


@prepared
def _tallies_of(translation_id: int) -> "QuerySet[Unit, tuple[int, ...]]":
    return _tallies(Unit.objects.filter(translation=translation_id))


def _tallies(units: QuerySet[Unit]) -> "QuerySet[Unit, tuple[int, ...]]":
    return units.values_list("translation").annotate(
        total=Count("pk"),
        drafted=Count("draft_model"),
        confirmed=Count("pk", filter=Q(state__gte=State.TRANSLATED)),
        approved=Count("pk", filter=Q(state=State.APPROVED)),
    )


def _progress(translation: Translation, counts: dict[int, tuple[int, ...]]) -> Progress:
    total, drafted, confirmed, approved = counts.get(translation.pk, (0, 0, 0, 0))
    notice = _notice(translation.prefill) if max(drafted, confirmed) < total else None
    return Progress(translation, total, drafted, confirmed, approved, notice)


def _notice(job: Job | None) -> Notice | None:
    if job is None or not job.is_active:
        cause = job.message if job and job.message else _("Drafting stopped.")
        return Notice(cause, is_problem=True, can_retry=True)
    if job.state == Job.State.RUNNING:
        return Notice(job.message, bytes_done=job.done, bytes_total=job.total) if job.message else None
    if job.message:
        return Notice(job.message, is_problem=True)
    if timezone.now() - job.created_at < PATIENCE:
        return None
    if Job.objects.filter(kind=job.kind, state=Job.State.RUNNING, due_at__gt=timezone.now()).exists():
        return Notice(_("Waiting for other lectures to be drafted"))
    return Notice(_("No worker is running. Drafts will come when it is back."), is_problem=True)
