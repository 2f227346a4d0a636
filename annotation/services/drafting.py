"""Fills units with drafts: new lectures, and untouched units after the serving model changes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from annotation.jobs import queue
from annotation.jobs.leases import Lease
from annotation.models import Course, Job, LanguagePair, ModelVersion, State, Translation, Unit, User
from annotation.services import access, changes, model_choice
from mtengine.backends.engine import Draft, DraftRequest, Engine, Loading, Priority

ROUND_UNITS = 20_000
OPENING_UNITS = 4
WANTS_DRAFT = Q(draft_model=None) | Q(state=State.UNTOUCHED)


@transaction.atomic
def queue_prefill(translation: Translation, model: ModelVersion | None = None) -> Job:
    """Lectures that arrive together share a job, which gives the engine full batches."""
    options = {"model": f"v{model.number}"} if model else {}
    translation.prefill = queue.join_or_add(Job.Kind.PREFILL, translation.language_pair, **options)
    translation.save(update_fields=["prefill"])
    return translation.prefill


def request_prefill(*, by: User | None, translations: QuerySet[Translation]) -> int:
    """Queue those that lack drafts and have no job to bring them. Returns how many."""
    for course in Course.objects.filter(lectures__translations__in=translations).distinct():
        access.require_manager(by, course)
    idle = lacking_drafts(translations).exclude(prefill__state__in=Job.ACTIVE)
    return len([queue_prefill(translation) for translation in idle])


@transaction.atomic
def glossary_changed(course_id: int, language: str, sources: Iterable[str]) -> None:
    """Queue new drafts for the untouched units that hold these terms. The job looks for them."""
    terms = set(sources)
    drafted = LanguagePair.objects.filter(
        translations__lecture__course=course_id, target=language, serving__isnull=False
    )
    for language_pair in drafted.distinct() if terms else ():
        waiting = language_pair.jobs.select_for_update().filter(
            kind=Job.Kind.REFRESH, state=Job.State.QUEUED, options__course=course_id
        )
        job = waiting.first() or Job(kind=Job.Kind.REFRESH, language_pair=language_pair)
        job.options = {"course": course_id, "terms": sorted(terms.union(job.options.get("terms", ())))}
        job.save()


def lacking_drafts(translations: QuerySet[Translation]) -> QuerySet[Translation]:
    return translations.filter(Exists(Unit.objects.filter(translation=OuterRef("pk"), draft_model=None)))


def unfinished_jobs(translations: QuerySet[Translation]) -> QuerySet[Job]:
    """The jobs that may still change these translations' drafts."""
    refreshes = Q(kind=Job.Kind.REFRESH, language_pair__in=translations.values("language_pair"))
    return Job.objects.filter(Q(pk__in=translations.values("prefill")) | refreshes, state__in=Job.ACTIVE)


def run(lease: Lease, engine: Engine) -> None:
    """Draft until nothing is left. Safe to repeat, since each round asks what is still missing."""
    job = lease.job
    is_refresh = job.kind == Job.Kind.REFRESH
    translations = (job.language_pair.translations if is_refresh else job.translations).all()
    while translations.exists():
        model = model_choice.version(
            job.language_pair, job.options.get("model"), engine, partial(_show_loading, lease)
        )
        missing = Unit.objects.filter(WANTS_DRAFT, translation__in=translations).exclude(draft_model=model)
        if not missing.exists():
            break
        _draft_round(lease, engine, model, missing, Priority.REFRESH if is_refresh else Priority.PREFILL)
    lease.finish()


def _draft_round(
    lease: Lease, engine: Engine, model: ModelVersion, missing: QuerySet[Unit], priority: Priority
) -> None:
    language_pair = lease.job.language_pair
    # Every lecture's opening comes first, so that whichever one is opened has work to start on.
    openings_first = Case(When(position__lt=OPENING_UNITS, then=0), default=1)
    ordered = missing.order_by(openings_first, "translation", "position")
    rows = list(ordered.values_list("pk", "translation", "segment", "segment__text")[:ROUND_UNITS])
    done, total = 0, missing.count()
    texts = tuple(text for *_, text in rows)
    for event in engine.stream(
        DraftRequest(model.location, language_pair.source, language_pair.target, texts, priority)
    ):
        if isinstance(event, Loading):
            _show_loading(lease, event)
            continue
        done += len(event.drafts)
        # Progress forgives earlier crashes: only a job that gets nowhere fails for good.
        with lease.committing(message="", done=done, total=total, failures=0):
            if "model" not in lease.job.options and not _is_serving(language_pair, model):
                return
            _store(rows, event.drafts, model)


def _is_serving(language_pair: LanguagePair, model: ModelVersion) -> bool:
    return LanguagePair.objects.filter(pk=language_pair.pk, serving=model).exists()


def _store(
    rows: Sequence[tuple[int, int, int, str]], drafts: Mapping[int, Draft], model: ModelVersion
) -> None:
    numbers = {
        translation: changes.next_number(translation) for translation in {rows[index][1] for index in drafts}
    }
    for index, draft in drafts.items():
        unit, translation, segment, _ = rows[index]
        # The source may have been corrected since it was sent to the engine.
        Unit.objects.filter(WANTS_DRAFT, pk=unit, segment=segment).update(
            draft="" if draft.flag == "wrong_script" else draft.text,
            draft_flag=draft.flag,
            draft_model=model,
            changed=numbers[translation],
        )


def _show_loading(lease: Lease, event: Loading) -> None:
    lease.report(message=event.message, done=event.done, total=event.total)
