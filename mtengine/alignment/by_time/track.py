"""A translation as one text, with the time at which each character is shown."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import inf

from mtengine.cues import Cue, Segment
from mtengine.segmentation import join_lines
from mtengine.segmentation.punctuation import CLOSING, STOPS, UNSPACED_STOPS

# What a cut costs, in seconds: one that is this much further off in time is as bad.
AT_A_STOP, AT_A_CUE_END, AT_A_COMMA, BETWEEN_WORDS = 0.0, 5.0, 5.0, 7.0

CLOSERS = re.escape(CLOSING)
CLOSED = rf"(?: ?[{STOPS}»]|[{CLOSERS}]){{0,8}}+"
PUNCTUATION = re.compile(
    rf"(?P<stop>[{UNSPACED_STOPS}]{CLOSED} ?|[{STOPS}]{CLOSED} )|[,;:،؛] (?!»)|[，；：၊][{CLOSERS}]* ?"
)
SPEAKER_DASH = re.compile(r"^(?:[-–—] |>> ?)(?=[^\W\d]{2}|[\[(«¿¡])", re.MULTILINE)

Interval = tuple[float, float]


def interval(timed: Cue | Segment) -> Interval:
    return timed.start_ms or 0, timed.end_ms or 0


def distance(first: Interval, second: Interval) -> float:
    return max(first[0] - second[1], second[0] - first[1], 0)


class Track:
    def __init__(self, cues: Sequence[Cue], language: str) -> None:
        shown = [cue for cue in cues if cue.text.strip()]
        texts = [join_lines(_lines(cue), language) for cue in shown]
        self.text = join_lines(texts, language)
        self.offsets = [*_offsets(texts, self.text), len(self.text)]
        self.starts = list(accumulate((interval(cue)[0] for cue in shown), max))
        # A cue that stays up beside the next has been said by then.
        self.ends = [
            max(start, min(interval(cue)[1], following))
            for cue, (start, following) in zip(shown, pairwise([*self.starts, inf]), strict=True)
        ]
        self.costs = self._costs()
        self.places = sorted(self.costs)
        self.times = [self.time_at(place) for place in self.places]

    def _costs(self) -> dict[int, float]:
        costs = dict.fromkeys(self.offsets, AT_A_CUE_END)
        for mark in PUNCTUATION.finditer(self.text):
            at_comma = AT_A_COMMA / 2 if mark.end() in costs else AT_A_COMMA
            costs[mark.end()] = AT_A_STOP if mark["stop"] else at_comma
        return costs | {0: AT_A_STOP, len(self.text): AT_A_STOP}

    def time_at(self, place: int) -> Interval:
        """From the end of what comes before `place` to the start of what follows."""
        cue = bisect_right(self.offsets, place) - 1
        if place == self.offsets[cue]:
            return self.ends[cue - 1] if cue else -inf, self.starts[cue] if cue < len(self.starts) else inf
        share = (place - self.offsets[cue]) / (self.offsets[cue + 1] - self.offsets[cue])
        time = self.starts[cue] + share * (self.ends[cue] - self.starts[cue])
        return time, time

    def place_at(self, time: float) -> int:
        """The start of the word, or failing that of the cue, that is nearest to `time`."""
        cue = bisect_right(self.starts, time) - 1
        if cue < 0 or time >= self.ends[cue]:
            return self.offsets[cue + 1]
        first, last = self.offsets[cue : cue + 2]
        ideal = first + round(
            (last - first) * (time - self.starts[cue]) / (self.ends[cue] - self.starts[cue])
        )
        before, after = self.text.rfind(" ", first, ideal) + 1, self.text.find(" ", ideal, last) + 1
        before, after = before or first, after or last
        return before if ideal - before <= after - ideal else after

    def near(self, gap: Interval, reach: float) -> range:
        """Which of `places` are within `reach` of the gap."""
        first = bisect_left(self.times, gap[0] - reach, key=lambda time: time[1])
        return range(first, bisect_right(self.times, gap[1] + reach, first, key=lambda time: time[0]))


def _lines(cue: Cue) -> list[str]:
    """The source's own speaker marks return in the export, so these would be doubled."""
    return [
        " ".join(filter(None, line.split(" ")))
        for line in SPEAKER_DASH.sub("", cue.text).splitlines()
        if line
    ]


def _offsets(texts: list[str], whole: str) -> Iterator[int]:
    position = 0
    for text in texts:
        position = whole.index(text, position)
        yield position
        position += len(text)
