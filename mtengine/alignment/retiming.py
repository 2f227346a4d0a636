"""Gives a transcript the real times of subtitles in its language, and leaves its sentences as they are."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from mtengine.alignment.sequences import common, tokens
from mtengine.cues import Cue, Segment, Span, Transcript
from mtengine.errors import InputError

MIN_HEARD = 0.4
"""The share of the transcript's words that the subtitles must have."""
MS_A_WORD = 400
MAX_UNHEARD = 100
"""After more words than this in a row that the subtitles lack, the times are estimates still."""


def retime(
    transcript: Transcript, segments: Sequence[Segment], subtitles: Sequence[Cue]
) -> tuple[Transcript, list[Segment]]:
    """Each span becomes a cue of its own, timed by where its words are heard."""
    pieces, moved = _cut_at_spans(transcript.cues, segments)
    words = [tokens(piece.text) for piece in pieces]
    clock = _Clock([word for piece in words for word in piece], subtitles)
    cues: list[Cue] = []
    for piece, (first, end) in zip(pieces, pairwise([0, *accumulate(map(len, words))]), strict=True):
        start_ms = max(clock.start_of(first), cues[-1].end_ms or 0 if cues else 0)
        cues.append(replace(piece, start_ms=start_ms, end_ms=max(start_ms, clock.end_of(end - 1))))
    retimed = []
    for segment in segments:
        spans = tuple(moved[span] for span in segment.spans)
        times = {"start_ms": cues[spans[0].cue].start_ms, "end_ms": cues[spans[-1].cue].end_ms}
        retimed.append(Segment(segment.text, spans=spans, is_sound=segment.is_sound, **times))
    extras = transcript.extras | {"times": "estimated" if clock.longest_unheard > MAX_UNHEARD else "real"}
    return replace(transcript, cues=tuple(cues), extras=extras), retimed


def _cut_at_spans(cues: Sequence[Cue], segments: Sequence[Segment]) -> tuple[list[Cue], dict[Span, Span]]:
    """The pieces, and where each span is now. A speaker mark goes with the span after it."""
    by_cue = defaultdict(list)
    for span in (span for segment in segments for span in segment.spans):
        by_cue[span.cue].append(span)
    pieces: list[Cue] = []
    moved = {}
    for index, cue in enumerate(cues):
        position = 0
        for span in sorted(by_cue[index], key=lambda span: span.start):
            text = cue.text[position : span.end].lstrip()
            moved[span] = Span(len(pieces), len(text) - (span.end - span.start), len(text))
            speaker = cue.speaker_of(cue.text.count("\n", 0, span.start))
            extras = ({} if position else cue.extras) | ({"speaker": speaker} if speaker else {})
            pieces.append(Cue(text, None, None, extras))
            position = span.end
        if not position:
            pieces.append(cue)
    return pieces, moved


class _Clock:
    """When each of a transcript's words is said. Those that the subtitles lack share the time between."""

    def __init__(self, words: list[str], subtitles: Sequence[Cue]) -> None:
        said = list(_timed_words(subtitles))
        matches = common(words, [word for word, _, _ in said])
        if not matches or len(matches) < MIN_HEARD * len(words):
            raise InputError(
                f"only {len(matches) / max(1, len(words)):.0%} of the lecture's words are in these "
                "subtitles. Times can come only from subtitles of the same lecture, in its own language."
            )
        self._places = [place for place, _ in matches]
        self._times = [said[heard][1:] for _, heard in matches]
        self.longest_unheard = max(b - a - 1 for a, b in pairwise([-1, *self._places, len(words)]))

    def start_of(self, place: int) -> int:
        return self._interval(place)[0]

    def end_of(self, place: int) -> int:
        return self._interval(place)[1]

    def _interval(self, place: int) -> tuple[int, int]:
        after = bisect_right(self._places, place)
        if after and self._places[after - 1] == place:
            return self._times[after - 1]
        if after:
            first, start = self._places[after - 1] + 1, self._times[after - 1][1]
        else:
            first, start = 0, max(0, self._times[0][0] - MS_A_WORD * self._places[0])
        pace: float = MS_A_WORD
        if after < len(self._places):
            pace = max(0, self._times[after][0] - start) / (self._places[after] - first)
        return round(start + pace * (place - first)), round(start + pace * (place - first + 1))


def _timed_words(cues: Sequence[Cue]) -> Iterator[tuple[str, int, int]]:
    for cue, following in zip(cues, [*cues[1:], None], strict=False):
        start, end = cue.start_ms or 0, cue.end_ms or 0
        # Recognisers leave a cue up while the next one is spoken.
        if following and start < (following.start_ms or 0) < end:
            end = following.start_ms or 0
        words = tokens(cue.text)
        edges = [0, *accumulate(len(word) + 1 for word in words)]
        times = [start + (end - start) * edge // max(1, edges[-1]) for edge in edges]
        yield from zip(words, times, times[1:], strict=False)
