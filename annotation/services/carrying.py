"""Carries units over to a changed source. Each keeps its id, so its history and open editors follow it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F

from annotation.models import Revision, Segment, State, Transcript, Translation, Unit, User
from annotation.services import bulk, changes, corpus, drafting, editing, lectures
from mtengine.alignment import versions
from mtengine.alignment.versions import exact

PLACE = ("segment_id", "position", "successor_id", "former_source", "draft", "draft_flag", "draft_model_id")


def to_segment(unit: Unit, segment: Segment, by: User | None) -> None:
    revision = _follow(unit, segment.pk, segment.text, joining=[])
    _commit(unit.translation, [unit], [revision] if revision else [], by)


def to_transcript(translation: Translation, transcript: Transcript, by: User | None) -> None:
    segments = list(transcript.current_segments().values_list("pk", "text"))
    everyone = Unit.with_retired.filter(translation=translation).select_related("segment")
    units = list(everyone.defer("segment__spans").order_by(F("position").asc(nulls_last=True), "-pk"))
    families = _families(units, [text for _, text in segments])
    revisions = []
    for unit in units:
        unit.position = None
    for position, family in families.items():
        head = next((unit for unit in family if unit.text), family[0])
        joining = [unit for unit in family if unit is not head]
        revisions.append(_follow(head, *segments[position], joining))
        head.position, head.successor_id = position, None
        for unit in joining:
            unit.successor_id = head.pk
    translation.units.update(position=None)  # Or two units would share a position on the way.
    translation.transcript = transcript
    translation.save(update_fields=["transcript"])
    _commit(translation, units, list(filter(None, revisions)), by)
    lectures.add_units(translation, [(pk, n) for n, (pk, _) in enumerate(segments) if n not in families])
    changes.rearranged(translation.pk)


def _families(units: Sequence[Unit], texts: Sequence[str]) -> dict[int, list[Unit]]:
    """The units that each new sentence inherits. One that comes back finds the unit that it had."""
    wanted = set(map(exact, texts))
    present = [unit for unit in units if unit.position is not None]
    returning = wanted - {exact(unit.segment.text) for unit in present}
    candidates = [*present, *(unit for unit in units[len(present) :] if _written_for(unit) in returning)]
    sources = [
        _written_for(unit) if _written_for(unit) in returning else unit.segment.text for unit in candidates
    ]
    families = defaultdict(list)
    for place, heir in sorted(versions.heirs(sources, texts).items()):
        families[heir].append(candidates[place])
    return families


def _written_for(unit: Unit) -> str:
    """Of sentences that were joined, the unit's own comes first."""
    awaits_a_look = unit.state == State.TO_CHECK and unit.former_source
    return exact(unit.former_source.partition("\n")[0] if awaits_a_look else unit.segment.text)


def _follow(unit: Unit, segment_id: int, source: str, joining: Sequence[Unit]) -> Revision | None:
    """Point `unit` at its new segment. Returns the revision that records a change of its source."""
    before, written_for = unit.segment.text, _written_for(unit)
    unit.segment_id = segment_id
    if exact(before) == exact(source):
        return None
    unit.draft, unit.draft_flag, unit.draft_model_id = "", "", None
    revision = Revision(unit=unit, kind=Revision.Kind.SOURCE, note=before, text=unit.text, state=unit.state)
    if written_for == exact(source) and (own := _last_own_revision(unit)):
        revision.text, revision.state, unit.former_source = own.text, own.state, ""
    elif unit.text:
        others = [other for other in joining if other.text]
        revision.text, revision.state = " ".join(each.text for each in (unit, *others)), State.TO_CHECK
        unit.former_source = "\n".join([written_for, *(other.segment.text for other in others)])
    return revision


def _last_own_revision(unit: Unit) -> Revision | None:
    applied = unit.revisions.exclude(kind=Revision.Kind.SOURCE).exclude(version=None)
    return applied.order_by("version").last()


def _commit(
    translation: Translation, units: Sequence[Unit], revisions: list[Revision], by: User | None
) -> None:
    bulk.update(Unit, PLACE, units)
    editing.apply_all(translation.pk, revisions, by)
    corpus.follow_sources(translation)
    drafting.queue_prefill(translation)
