"""Exports that were edited in another tool and come back."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from django.db import transaction
from rapidfuzz import fuzz

from annotation.models import Course, Revision, State, Unit, User
from annotation.services import access, corpus, editing
from mtengine.exports.base import EditedRow
from mtengine.text import digest

KEY = re.compile(r"(\d{1,18})-(\d{1,9})-([0-9a-f]{6})")
MIN_SOURCE_LIKENESS = 80
"""Another installation's file has keys that look just like ours."""


class Fate(Enum):
    UNCHANGED = auto()
    APPLIED = auto()
    OVERTAKEN = auto()
    """The unit has changed since the export. The file's text goes only into its history."""
    UNKNOWN = auto()


@dataclass(frozen=True)
class Change:
    fate: Fate
    row: EditedRow
    revision: Revision | None = None


def key(unit_id: int, version: int, text: str) -> str:
    """Says what was exported, as drafts change without a new version."""
    return f"{unit_id}-{version}-{_fingerprint(text)}"


def review(*, by: User | None, course: Course, rows: Sequence[EditedRow]) -> Iterator[Change]:
    """What importing would do with each row."""
    visible = (access.units(by) if by else Unit.with_retired).filter(translation__lecture__course=course)
    for part in corpus.slices(rows):
        keys = [KEY.fullmatch(row.key) for row in part]
        units = visible.select_related("segment").in_bulk([int(each[1]) for each in keys if each])
        histories = defaultdict(list)
        for revision in Revision.objects.filter(unit__in=list(units)).exclude(kind=Revision.Kind.TYPED):
            histories[revision.unit_id].append(revision)
        for row, found in zip(part, keys, strict=True):
            unit = units.pop(int(found[1]), None) if found else None
            if found and unit and _is_about(row, unit, histories[unit.pk]):
                yield _change(row, unit, int(found[2]), found[3], histories[unit.pk], by)
            else:
                yield Change(Fate.UNKNOWN if row.text.strip() else Fate.UNCHANGED, row)


def take_in(*, by: User | None, course: Course, name: str, rows: Sequence[EditedRow]) -> list[Change]:
    done: list[Change] = []
    for part in corpus.slices(rows):
        with transaction.atomic():
            changes = list(review(by=by, course=course, rows=part))
            applied = defaultdict(list)
            for change in changes:
                if revision := change.revision:
                    revision.note, revision.author = name, by
                    if change.fate is Fate.APPLIED:
                        applied[revision.unit.translation_id].append(revision)
                    else:
                        revision.save()
            for translation_id, revisions in applied.items():
                editing.apply_all(translation_id, revisions, by)
        done += changes
    return done


def _is_about(row: EditedRow, unit: Unit, history: Sequence[Revision]) -> bool:
    sources = [unit.segment.text, *(each.note for each in history if each.kind == Revision.Kind.SOURCE)]
    return any(fuzz.ratio(row.source, source, score_cutoff=MIN_SOURCE_LIKENESS) for source in sources)


def _change(
    row: EditedRow, unit: Unit, version: int, exported: str, history: Sequence[Revision], by: User | None
) -> Change:
    text, is_edited = row.text.strip(), _fingerprint(row.text) != exported
    # A person wrote a changed text. An unchanged one may be unread, unless the file vouches for it.
    state = (
        State.TRANSLATED if (is_edited if row.is_confirmed is None else row.is_confirmed) else State.EDITING
    )
    request_id = f"{row.key} {digest(text, str(state))}"[: editing.MAX_REQUEST_ID_LENGTH]
    own = [
        each for each in history if each.author_id == (by and by.pk) and each.request_id.startswith(row.key)
    ]
    # Someone who goes on editing the same file builds on their last upload of it.
    is_current = unit.version in (version, *(each.version for each in own))
    says_nothing_new = text == unit.text.strip() and state <= unit.state
    only_confirms = is_current and state == State.TRANSLATED and not unit.is_confirmed
    is_repeated = any(each.request_id == request_id for each in own)
    if not text or says_nothing_new or is_repeated or not (is_edited or only_confirms):
        return Change(Fate.UNCHANGED, row)
    if len(text) > editing.MAX_TEXT_LENGTH:
        return Change(Fate.UNKNOWN, row)
    revision = Revision(unit=unit, kind=Revision.Kind.FILE, text=text, state=state, request_id=request_id)
    if _fingerprint(unit.draft) == exported:
        revision.draft, revision.draft_model_id = unit.draft, unit.draft_model_id
    return Change(Fate.APPLIED if is_current else Fate.OVERTAKEN, row, revision)


def _fingerprint(text: str) -> str:
    return digest(re.sub(r"[ \t]+", " ", text.strip()))[:6]
