"""Gives each segment its text from a translation that has cues and times of its own.

The translation is read as one text, and cut once for each boundary between two segments. The cuts
are chosen together, by how near in time they are, what they fall on, and the lengths that they give.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from math import inf

from mtengine.cues import Cue, Segment
from mtengine.errors import InputError
from mtengine.segmentation import join_lines
from mtengine.segmentation.punctuation import CLOSERS, STOPS, UNSPACED_STOPS
from mtengine.text import words

# Costs are in seconds: a cut this much further off in time is as bad.
AT_A_STOP, AT_A_CUE_END, AT_A_COMMA, BETWEEN_WORDS = 0.0, 2.0, 2.0, 4.0
LENGTH_WEIGHT, LENGTH_CAP, EMPTY = 0.5, 5.0, 3.0
REACH_MS = 6000
CHOICES = 4
MAX_OFFSET_MS, OFFSET_STEP_MS = 5000, 100

CLOSED = rf"(?: ?[{STOPS}»]|[{CLOSERS}])*+"
PUNCTUATION = re.compile(
    rf"(?P<stop>[{UNSPACED_STOPS}]{CLOSED} ?|[{STOPS}]{CLOSED} )|[,;:،؛] (?!»)|[，；：၊][{CLOSERS}]* ?"
)
SOUND = re.compile(r"(?:^|(?<=[.!?。] ))(?:[(\[（【][^()\[\]（）【】]+[)\]）】]|♪.*♪|♪)(?: |$)", re.MULTILINE)
SPEAKER_DASH = re.compile(r"^(?:[-–—] |>> ?)(?=[^\W\d]{2}|[\[(«¿¡])", re.MULTILINE)

Interval = tuple[float, float]


def fill(segments: Sequence[Segment], cues: Sequence[Cue], language: str) -> list[str]:
    """One text for each segment, empty where nothing matches."""
    if any(each.start_ms is None for each in (*segments[:1], *cues[:1])):
        raise InputError("A translation is matched to a lecture by time, so both need times.")
    speech = [segment for segment in segments if not segment.is_sound]
    cues = _without_source(cues, segments)
    gaps = _gaps(speech)
    track = _Track(cues, language)
    offset = _offset(gaps, track)
    sounds, spoken = _take_sounds(cues, [segment for segment in segments if segment.is_sound], offset)
    track = _Track(spoken, language) if any(sounds) else track
    cuts = _cuts([(start + offset, end + offset) for start, end in gaps], speech, track)
    texts = {False: (track.text[start:end].strip() for start, end in pairwise(cuts)), True: iter(sounds)}
    return [next(texts[segment.is_sound]) for segment in segments]


def _interval(timed: Cue | Segment) -> Interval:
    return timed.start_ms or 0, timed.end_ms or 0


def _gaps(speech: Sequence[Segment]) -> list[Interval]:
    """The time between each segment and the next."""
    starts = list(accumulate((_interval(segment)[0] for segment in speech), max))
    return [
        (min(max(_interval(segment)[1], start), following), following)
        for segment, (start, following) in zip(speech, pairwise(starts), strict=False)
    ]


class _Track:
    """The translation as one text, with the time at which each character is shown."""

    def __init__(self, cues: Sequence[Cue], language: str) -> None:
        shown = [cue for cue in cues if cue.text.strip()]
        texts = [join_lines(_lines(cue), language) for cue in shown]
        self.text = join_lines(texts, language)
        self.offsets = [*_offsets(texts, self.text), len(self.text)]
        self.starts = list(accumulate((_interval(cue)[0] for cue in shown), max))
        # A cue that stays up beside the next has been said by then.
        self.ends = [
            max(start, min(_interval(cue)[1], following))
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


def _distance(first: Interval, second: Interval) -> float:
    return max(first[0] - second[1], second[0] - first[1], 0)


def _offset(gaps: list[Interval], track: _Track) -> int:
    """How much later the translation runs: the shift that brings most of its sentences to the source's."""
    sample = gaps[:: len(gaps) // 150 + 1]
    votes = dict.fromkeys(range(-MAX_OFFSET_MS, MAX_OFFSET_MS + 1, OFFSET_STEP_MS), 0.0)
    for _, start in sample:
        for at in track.near((start, start), MAX_OFFSET_MS):
            if track.costs[track.places[at]] == AT_A_STOP and track.times[at][1] < inf:
                nearest = round((track.times[at][1] - start) / OFFSET_STEP_MS)
                for step in range(-6, 7):
                    if (shift := (nearest + step) * OFFSET_STEP_MS) in votes:
                        votes[shift] += 1 - abs(step) / 7
    best = max(votes, key=votes.__getitem__)
    # One sentence that happens to line up proves nothing.
    return best if votes[best] > 1.5 * votes[0] + 1 else 0


def _cuts(gaps: list[Interval], speech: Sequence[Segment], track: _Track) -> list[int]:
    """The cheapest cuts that never go backwards, found by dynamic programming."""
    by_time = [0, *accumulate((track.place_at(sum(gap) / 2) for gap in gaps), max), len(track.text)]
    covered = [
        len(each.text) for each, (start, end) in zip(speech, pairwise(by_time), strict=False) if end > start
    ]
    ratio = len(track.text) / max(1, sum(covered))
    choices = [_choices(gap, place, track) for gap, place in zip(gaps, by_time[1:], strict=False)]
    totals, steps = {0: 0.0}, []
    for segment, options in zip(speech, [*choices, {len(track.text): 0.0}], strict=False):
        best = {place: _best_start(totals, place, len(segment.text) * ratio, ratio) for place in options}
        totals = {place: total + options[place] for place, (total, _) in best.items()}
        steps.append(best)
    cuts = [len(track.text)]
    for best in reversed(steps):
        cuts.append(best[cuts[-1]][1])
    return cuts[::-1]


def _choices(gap: Interval, by_time: int, track: _Track) -> dict[int, float]:
    """The best places to cut, and the one that time alone gives, so that there is always a way through."""
    near = [
        (track.costs[track.places[at]] + _distance(track.times[at], gap) / 1000, track.places[at])
        for at in track.near(gap, REACH_MS)
    ]
    plain = track.costs.get(by_time, BETWEEN_WORDS) + _distance(track.time_at(by_time), gap) / 1000
    return {by_time: plain} | {place: cost for cost, place in sorted(near)[:CHOICES]}


def _best_start(totals: dict[int, float], end: int, expected: float, ratio: float) -> tuple[float, int]:
    variance = ratio * (expected + 20 * ratio) / LENGTH_WEIGHT
    return min(
        [
            (
                total + (min((end - start - expected) ** 2 / variance, LENGTH_CAP) if start < end else EMPTY),
                start,
            )
            for start, total in totals.items()
            if start <= end
        ],
        default=(inf, end),
    )


def _take_sounds(cues: Sequence[Cue], sounds: list[Segment], offset: int) -> tuple[list[str], list[Cue]]:
    """Each sound's translation, which is a bracket or a note shown at its time, and the cues without them."""
    texts, rest = [""] * len(sounds), list(cues)
    starts = [_interval(cue)[0] - offset for cue in cues]
    for index, sound in enumerate(sounds):
        middle = sum(_interval(sound)) / 2
        after = bisect_right(starts, middle)
        for at in range(max(0, after - 1), min(after + 1, len(cues))):
            found = SOUND.search(rest[at].text)
            if found and _distance(_interval(cues[at]), (middle + offset,) * 2) <= 500:
                texts[index] = found[0].strip()
                rest[at] = replace(rest[at], text=SOUND.sub("", rest[at].text, count=1))
                break
    return texts, rest


def _without_source(cues: Sequence[Cue], segments: Sequence[Segment]) -> Sequence[Cue]:
    """Bilingual cues without their source lines. In other files a line such as `PyTorch` is translation."""
    source = _Source(segments)
    sample = cues[:: len(cues) // 40 + 1]
    repeating = [cue for cue in sample if any(" " in line for line in source.repeated_in(cue))]
    if len(repeating) * 3 < len(sample):
        return cues
    return [replace(cue, text=_translated_lines(cue, source.repeated_in(cue))) for cue in cues]


def _translated_lines(cue: Cue, repeated: list[str]) -> str:
    lines = cue.text.split("\n")
    if len(lines) == len(repeated) == 2 and _folded(lines[0]) == _folded(lines[1]):
        return lines[0]  # It is the same in both languages.
    return "\n".join(line for line in lines if line not in repeated)


def _folded(text: str) -> list[str]:
    return words(text.casefold())


class _Source:
    """What the lecturer says, and when."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        self.starts = [_interval(segment)[0] for segment in segments]
        self.ends = list(accumulate((_interval(segment)[1] for segment in segments), max))
        self.letters = set("".join([segment.text for segment in segments]).casefold())

    def repeated_in(self, cue: Cue) -> list[str]:
        """Most words of such a line are said at its time. Not all need be: it may correct a mishearing."""
        start, end = _interval(cue)
        near = slice(
            bisect_left(self.ends, start - MAX_OFFSET_MS), bisect_right(self.starts, end + MAX_OFFSET_MS)
        )
        said = " ".join([segment.text for segment in self.segments[near]]).casefold()
        return [line for line in cue.text.split("\n") if self._repeats(_folded(line), said)]

    def _repeats(self, line: list[str], said: str) -> bool:
        foreign = set("".join(line)) - self.letters
        if not line or not "".join(foreign).isascii():
            return False
        return sum(len(word) for word in line if word in said) >= 0.6 * sum(map(len, line))
