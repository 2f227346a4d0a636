"""Cues to sentences that remember where and when they were said."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import regex

from mtengine import languages
from mtengine.cues import Cue, Segment, Span
from mtengine.segmentation.pauses import cut_at_pauses
from mtengine.segmentation.sentences import sentences
from mtengine.segmentation.sizes import MAX_WORDS
from mtengine.segmentation.speech import Word, listen

__all__ = ["MAX_WORDS", "join_lines", "segment"]

SPACES = regex.compile(r"\s{2,}|\t")


def segment(cues: Sequence[Cue], language: str) -> list[Segment]:
    """Sentences and sounds, in the order in which they start. Speaker marks belong to no segment."""
    speech = listen(cues)
    by_stops = [sentence for turn in speech.turns for sentence in sentences(turn, language)]
    runs = [(_spans(run), False) for run in cut_at_pauses(by_stops, speech, language)]
    runs += [((sound,), True) for sound in speech.sounds]
    runs.sort(key=lambda run: (run[0][0].cue, run[0][0].start))
    extents = _extents([span for spans, _ in runs for span in spans])
    return [
        Segment(_text(spans, cues, language), *_times(spans, cues, extents), spans, is_sound)
        for spans, is_sound in runs
    ]


def join_lines(lines: Sequence[str], language: str) -> str:
    """One line. Scripts without spaces get none at the joints, except between two Latin words."""
    if languages.uses_spaces(language):
        return " ".join(lines)
    return "".join(
        f" {line}" if before[-1:].isascii() and before and line[:1].isascii() else line
        for before, line in zip(["", *lines], lines, strict=False)
    )


def _spans(words: list[Word]) -> tuple[Span, ...]:
    stretches = (list(stretch) for _, stretch in groupby(words, attrgetter("stretch")))
    return tuple(Span(stretch[0].cue, stretch[0].start, stretch[-1].end) for stretch in stretches)


def _text(spans: tuple[Span, ...], cues: Sequence[Cue], language: str) -> str:
    lines = [
        line.strip() for span in spans for line in cues[span.cue].text[span.start : span.end].splitlines()
    ]
    return SPACES.sub(" ", join_lines([line for line in lines if line], language))


def _extents(spans: list[Span]) -> dict[int, tuple[int, int]]:
    """The part of each cue that takes time to say."""
    extents: dict[int, tuple[int, int]] = {}
    for span in spans:
        start, end = extents.get(span.cue, (span.start, span.end))
        extents[span.cue] = min(start, span.start), max(end, span.end)
    return extents


def _times(
    spans: tuple[Span, ...], cues: Sequence[Cue], extents: dict[int, tuple[int, int]]
) -> tuple[int | None, int | None]:
    times: list[int] = []
    for span in spans:
        cue, (first, last) = cues[span.cue], extents[span.cue]
        if cue.start_ms is None or cue.end_ms is None:
            return None, None
        # The space after a sentence counts as its own, so that the next one starts as it ends.
        end = span.end + cue.text[span.end : span.end + 1].isspace()
        for offset in (span.start, min(end, last)):
            times.append(cue.start_ms + (cue.end_ms - cue.start_ms) * (offset - first) // (last - first))
    return min(times), max(times)
