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


def review(*, by: User | None, course: Course, name: str, rows: Sequence[EditedRow]) -> Iterator[Change]:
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
                mark = (by and by.pk, name, row.key)
                own = [
                    each
                    for each in histories[unit.pk]
                    if (each.author_id, each.note, each.request_id) == mark
                ]
                yield _change(row, unit, int(found[2]), found[3], own)
            else:
                yield Change(Fate.UNKNOWN if row.text.strip() else Fate.UNCHANGED, row)


def take_in(*, by: User | None, course: Course, name: str, rows: Sequence[EditedRow]) -> list[Change]:
    done: list[Change] = []
    for part in corpus.slices(rows):
        with transaction.atomic():
            changes = list(review(by=by, course=course, name=name, rows=part))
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


def _change(row: EditedRow, unit: Unit, version: int, exported: str, own: Sequence[Revision]) -> Change:
    """`own` came from this person's earlier uploads of this file, which a new one builds on."""
    text, is_edited = row.text.strip(), _fingerprint(row.text) != exported
    # A person wrote a changed text. An unchanged one may be unread, unless the file vouches for it.
    is_confirmed = is_edited if row.is_confirmed is None else row.is_confirmed
    state = State.TRANSLATED if is_confirmed else State.EDITING
    if any(each.version == unit.version for each in own):
        is_current = has_news = True
    else:
        was_left_out = unit.state == State.EDITING and _fingerprint(unit.text) != exported
        is_current = (unit.version == version or unit.was_only_filled_since(version)) and not was_left_out
        is_repeated = any(each.text == text for each in own)
        has_news = not is_repeated and (is_edited or (is_current and is_confirmed and not unit.is_confirmed))
    # What was joined to another segment is out of sight, but its history shows there.
    is_current = is_current and not unit.successor_id
    if not text or not has_news or (text == unit.text.strip() and state <= unit.state):
        return Change(Fate.UNCHANGED, row)
    if len(text) > editing.MAX_TEXT_LENGTH:
        return Change(Fate.UNKNOWN, row)
    revision = Revision(unit=unit, kind=Revision.Kind.FILE, text=text, state=state, request_id=row.key)
    if _fingerprint(unit.draft) == exported:
        revision.draft, revision.draft_model_id = unit.draft, unit.draft_model_id
    return Change(Fate.APPLIED if is_current else Fate.OVERTAKEN, row, revision)


def _fingerprint(text: str) -> str:
    return digest(re.sub(r"[ \t]+", " ", text.strip()))[:6]
