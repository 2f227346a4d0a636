"""The cues that an export would make of the text that people are working on."""

from dataclasses import replace
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.models import Cue, Segment, SubtitleLimits, Translation, Unit, User
from annotation.services import access
from mtengine import cues
from mtengine.recueing import Limits, strip
from mtengine.recueing.fitting import Fitter

REACH = 12
"""How many sentences on each side are looked at for sharing a cue with this one."""
MARGIN = 3
"""Sentences that share a cue lend each other time, so a few beyond them count too."""


class Row(NamedTuple):
    unit: int
    segment: cues.Segment
    text: str


def of_unit(unit: Unit, text: str, limits: Limits) -> strip.Strip:
    """With `text` as its translation. Empty if the sentence has no times or has left the transcript."""
    if unit.position is None or unit.segment.start_ms is None or not text.strip():
        return strip.Strip()
    translation = unit.translation
    near = _rows(translation.units.filter(position__range=(unit.position - REACH, unit.position + REACH)))
    if not (rows := _neighbourhood(near, unit.pk)):
        return strip.Strip()
    spanned = [span.cue for row in rows for span in row.segment.spans]
    first, last = min(spanned), max(spanned)
    # A speaker mark may have a cue of its own at the start, and the next cue may cut the last one short.
    first = 0 if rows[0] is near[0] and unit.position <= REACH else first
    stored = Cue.objects.filter(transcript=translation.transcript_id, position__range=(first, last + 1))
    plain = stored.order_by("position").values_list("text", "start_ms", "end_ms", "extras")
    return strip.of_sentence(
        cues.Transcript("", tuple(cues.Cue(*each) for each in plain), translation.transcript.extras),
        [_shifted(row.segment, -first) for row in rows],
        [text if row.unit == unit.pk else row.text for row in rows],
        [row.unit for row in rows].index(unit.pk),
        translation.language_pair.target,
        limits,
    )


def of_lecture(*, by: User, translation_id: int) -> list[tuple[cues.Cue, list[int]]]:
    """Every cue, with the ids of the units in it. There are none if the lecture has no times."""
    translation: Translation = access.translations(by).select_related("language_pair").get(pk=translation_id)
    transcript, language = translation.transcript.to_plain(), translation.language_pair.target
    if not transcript.has_times:
        return []
    rows = _rows(translation.units.all())
    fitter = Fitter(language, SubtitleLimits.of(language).to_plain(), bilingual=False)
    made = strip.with_owners(transcript, [row.segment for row in rows], [row.text for row in rows], fitter)
    return [(cue, [rows[number].unit for number in owners]) for cue, owners in made]


def _rows(units: QuerySet[Unit]) -> list[Row]:
    columns = ("pk", "state", "text", "draft", *(f"segment__{name}" for name in Segment.PLAIN))
    return [
        Row(pk, Segment.plain_from(*segment), (text if state else draft).strip())
        for pk, state, text, draft, *segment in units.order_by("position").values_list(*columns)
    ]


def _neighbourhood(rows: list[Row], unit_id: int) -> list[Row]:
    own = {span.cue for row in rows if row.unit == unit_id for span in row.segment.spans}
    sharing = [at for at, row in enumerate(rows) if any(span.cue in own for span in row.segment.spans)]
    return rows[max(0, sharing[0] - MARGIN) : sharing[-1] + MARGIN + 1] if sharing else []


def _shifted(segment: cues.Segment, by: int) -> cues.Segment:
    return replace(segment, spans=tuple(replace(span, cue=span.cue + by) for span in segment.spans))
