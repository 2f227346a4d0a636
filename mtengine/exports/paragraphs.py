"""A lecture's rows in paragraphs, with the slide marks and speakers that belong to no segment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from mtengine.cues import Cue, Segment, Span
from mtengine.exports.base import Row, TranslatedLecture
from mtengine.formats.times import brief

# (characters, milliseconds): the longer a paragraph has run, the shorter the pause that ends it.
ENDING_PAUSES = ((0, 5000), (200, 1500), (450, 500), (800, 0))


@dataclass(slots=True)
class Paragraph:
    slide_marks: list[str]
    """Those that stand before it."""
    speaker: str = ""
    rows: list[Row] = field(default_factory=list)
    """Empty only for slide marks after the last sentence."""


def heading(lecture: TranslatedLecture) -> list[str]:
    return lecture.transcript.title_block or [lecture.title]


def slide_line(time: str) -> str:
    return f"(Refer Slide Time: {time})"


def paragraphs(lecture: TranslatedLecture) -> list[Paragraph]:
    """A slide mark in the middle of a sentence follows that sentence."""
    cues, found = lecture.transcript.cues, list[Paragraph]()
    has_own = any(cue.starts_paragraph for cue in cues)
    reached = length = 0
    for row, speaker in zip(lecture.rows, _speakers(lecture), strict=True):
        passed = cues[reached : row.segment.spans[0].cue + 1]
        reached += len(passed)
        slides = _slide_marks(passed)
        is_set_off = speaker or slides or any(cue.starts_paragraph for cue in passed)
        if (
            is_set_off
            or not found
            or (not has_own and _pauses(found[-1].rows[-1].segment, row.segment, length))
        ):
            found.append(Paragraph(slides, speaker))
            length = 0
        found[-1].rows.append(row)
        length += len(row.segment.text)
    last_slides = _slide_marks(cues[reached:])
    return [*found, Paragraph(last_slides)] if last_slides else found


def whereabouts(lecture: TranslatedLecture) -> Iterator[tuple[Row, list[str]]]:
    """For layouts without paragraphs: each row with its slide, time and speaker, as far as it has them."""
    about = "≈" * lecture.transcript.times_are_estimated
    for paragraph in paragraphs(lecture):
        slides, speaker = [f"slide {time}" for time in paragraph.slide_marks], paragraph.speaker
        for row in paragraph.rows:
            start = row.segment.start_ms
            time = "" if start is None else about + brief(start - start % 1000)
            yield row, list(filter(None, [*slides, time, speaker]))
            slides, speaker = [], ""


def _slide_marks(cues: Sequence[Cue]) -> list[str]:
    return [time for cue in cues for time in cue.slide_marks]


def _pauses(before: Segment, after: Segment, length: int) -> bool:
    pause = max(0, (after.start_ms or 0) - (before.end_ms or 0))
    return any(length >= characters and pause >= ms for characters, ms in ENDING_PAUSES)


def _speakers(lecture: TranslatedLecture) -> Iterator[str]:
    """For each row, the mark that opens it, or the name of a WebVTT voice that starts with it."""
    cues, speaking = lecture.transcript.cues, ""
    marks = _uncovered(cues, [span for row in lecture.rows for span in row.segment.spans])
    for row in lecture.rows:
        first = row.segment.spans[0]
        cue = cues[first.cue]
        voice = cue.speaker_of(cue.text.count("\n", 0, first.start))
        mark = marks.get((first.cue, first.start), "")
        yield f"{voice}:" if voice and voice != speaking else mark
        speaking = voice


def _uncovered(cues: Sequence[Cue], spans: list[Span]) -> dict[tuple[int, int], str]:
    """The text between each span and the one before it, by where the span starts."""
    marks = {}
    in_order = sorted(spans, key=lambda span: (span.cue, span.start))
    for before, span in pairwise([Span(0, 0, 0), *in_order]):
        texts = [cue.text for cue in cues[before.cue : span.cue + 1]]
        texts[-1] = texts[-1][: span.start]
        if words := " ".join(texts)[before.end :].split():
            marks[span.cue, span.start] = " ".join(words)
    return marks
