"""Find and replace in translations, over a lecture or its course."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from annotation.models import Replacement, Review, Revision, State, Translation, Unit, User
from annotation.services import access, bulk, editing, review
from annotation.services.review import Mark
from mtengine.errors import InputError
from mtengine.finding import Hit, Search, replaced
from mtengine.text import digest

MAX_HITS = 10_000
MAX_SEARCH_LENGTH = 500
SLICE_UNITS = 250
PAUSE_S = 0.015
"""SQLite has no queue of writers, so a waiting save needs a gap between two slices."""

Wording = tuple[str, int]
"""A text and its state."""


@dataclass(frozen=True)
class Found:
    unit_id: int
    translation_id: int
    state: int
    text: str
    hits: Sequence[Hit]
    seen: str
    """Names the version and the text, as a draft changes without a new version."""


@dataclass(frozen=True)
class Choice:
    seen: str
    starts: Collection[int]
    """Of the hits to replace."""


def find(
    *, by: User, translation: Translation, search: Search, whole_course: bool, in_source: bool = False
) -> tuple[list[Found], bool]:
    """The first `MAX_HITS` hits in lecture order, and whether there are more."""
    scope = _in_course(by, translation) if whole_course else access.translations(by).filter(pk=translation.pk)
    units = Unit.objects.filter(translation__in=scope).order_by("translation__lecture", "position")
    columns = ("segment__text",) * 2 if in_source else ("text", "draft")
    found, room = [], MAX_HITS
    for pk, lecture, state, version, own, draft in units.values_list(
        "pk", "translation", "state", "version", *columns
    ).iterator():
        if hits := search.hits(text := own if state else draft):
            if room:
                found.append(Found(pk, lecture, state, text, hits[:room], _seen(version, text)))
            if (room := room - len(hits)) < 0:
                return found, True
    return found, False


def replace(
    *, by: User, translation: Translation, search: Search, chosen: Mapping[int, Choice]
) -> tuple[Replacement, int]:
    """Change the `chosen` hits of units that are still as previewed. Also returns how many units were not."""
    if sum(max(1, len(choice.starts)) for choice in chosen.values()) > MAX_HITS:
        raise InputError(_("At most %s hits can be replaced at once.") % f"{MAX_HITS:,}")
    highest = State.APPROVED if review.is_reviewer(by, translation.pk) else State.TRANSLATED
    record = Replacement.objects.create(
        course=translation.lecture.course,
        language_pair=translation.language_pair,
        author=by,
        find=search.find,
        replacement=search.replacement,
    )

    def reword(unit: Unit) -> Wording | None:
        choice, before = chosen[unit.pk], unit.working_text
        if choice.seen != _seen(unit.version, before):
            return None
        text = replaced(before, [hit for hit in search.hits(before) if hit.start in choice.starts])
        if text == before or not text.strip() or len(text) > editing.MAX_TEXT_LENGTH:
            return None
        return text, min(unit.state, highest) or State.EDITING

    for count in _in_slices(record, list(chosen), reword, record.request_id):
        record.segments += count
        record.save(update_fields=["segments"])
    return record, len(chosen) - record.segments


def latest(*, by: User, translation: Translation) -> Replacement | None:
    """The last that `by` made in this course and language, and has not undone."""
    own = Replacement.objects.filter(author=by, is_undone=False, segments__gt=0)
    return own.filter(course=translation.lecture.course_id, language_pair=translation.language_pair_id).last()


def undo(*, by: User, translation: Translation, replacement_id: int) -> tuple[int, int]:
    """Returns how many units were put back, and how many were left because they have changed since."""
    record = Replacement.objects.get(
        pk=replacement_id,
        author=by,
        course=translation.lecture.course_id,
        language_pair=translation.language_pair_id,
    )
    if record.is_undone:
        raise InputError(_("That replacement has already been undone."))
    made = Revision.objects.filter(author=by, kind=Revision.Kind.REPLACED, request_id=record.request_id)
    left = {unit: (text, state) for unit, text, state in made.values_list("unit", "text", "state")}
    earlier = Revision.objects.filter(
        unit__revisions__in=made, version=F("unit__revisions__version") - 1
    ).values_list("unit", "text", "state")
    before = {unit: (text, state) for unit, text, state in earlier}
    later = Revision.objects.filter(unit__revisions__in=made, version__gt=F("unit__revisions__version"))
    with_new_source = set(later.filter(kind=Revision.Kind.SOURCE).values_list("unit", flat=True))

    def reword(unit: Unit) -> Wording | None:
        is_as_left = (unit.text, unit.state) == left[unit.pk] and unit.pk not in with_new_source
        return before.get(unit.pk, ("", State.UNTOUCHED)) if is_as_left else None

    restored = sum(_in_slices(record, list(left), reword, f"undo-{record.request_id}"))
    record.is_undone = True
    record.save(update_fields=["is_undone"])
    return restored, len(left) - restored


def _in_course(by: User, translation: Translation) -> QuerySet[Translation]:
    same_language = access.translations(by).filter(language_pair=translation.language_pair_id)
    return same_language.filter(lecture__course=translation.lecture.course_id)


def _seen(version: int, text: str) -> str:
    return f"{version}-{digest(text, str(len(text)))[:10]}"


def _in_slices(
    record: Replacement, unit_ids: Sequence[int], reword: Callable[[Unit], Wording | None], request_id: str
) -> Iterator[int]:
    """Saves what `reword` gives for each unit. Yields each slice's count inside its transaction."""
    reachable = access.translations(record.author).filter(
        lecture__course=record.course_id, language_pair=record.language_pair_id
    )
    translation_ids = set(reachable.values_list("pk", flat=True))
    units = Unit.objects.select_related("segment").defer("segment__spans").select_for_update(of=["self"])
    for first in range(0, len(unit_ids), SLICE_UNITS):
        time.sleep(PAUSE_S if first else 0)
        part = unit_ids[first : first + SLICE_UNITS]
        with transaction.atomic():
            own = [unit for unit in units.filter(pk__in=part) if unit.translation_id in translation_ids]
            wordings = {unit: wording for unit in own if (wording := reword(unit))}
            _save(wordings, record.author, request_id)
            yield len(wordings)


def _save(wordings: Mapping[Unit, Wording], author: User, request_id: str) -> None:
    current = Revision.objects.filter(unit__in=[unit.pk for unit in wordings], version=F("unit__version"))
    origins = {
        unit: (draft, model) for unit, draft, model in current.values_list("unit", "draft", "draft_model")
    }
    revision = partial(Revision, kind=Revision.Kind.REPLACED, request_id=request_id)
    groups = defaultdict(list)
    for unit, (text, state) in wordings.items():
        draft, model = (
            origins[unit.pk] if unit.state and unit.pk in origins else (unit.draft, unit.draft_model_id)
        )
        made = revision(unit=unit, text=text, state=state, draft=draft, draft_model_id=model)
        groups[unit.translation_id, state == State.APPROVED].append(made)
    for (translation_id, is_approved), revisions in groups.items():
        if is_approved:
            _keep_approved(revisions, author, review.is_reviewer(author, translation_id))
        editing.apply_all(translation_id, revisions, author, is_verdict=is_approved)


def _keep_approved(revisions: Sequence[Revision], author: User, is_reviewer: bool) -> None:
    """As `review.record`, for many. Anyone else is only putting back a text that has its verdict."""
    earlier = Review.objects.filter(unit__in=[each.unit_id for each in revisions]).order_by("pk")
    submitted, verdicts = dict(earlier.values_list("unit", "submitted")), []
    for revision in revisions:
        unit = revision.unit
        before = submitted.get(unit.pk, unit.text)
        unit.review = Mark.NONE if before.strip() == revision.text.strip() else Mark.CHANGED
        verdicts.append(
            (unit.pk, unit.version + 1, author.pk, Review.Verdict.APPROVED, before, revision.text)
        )
    if is_reviewer:
        bulk.insert(Review, ("unit_id", "version", "reviewer_id", "verdict", "submitted", "text"), verdicts)
