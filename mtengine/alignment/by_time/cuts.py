"""Chooses where a translation is cut into the source's segments."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf

from mtengine.alignment.by_time.track import AT_A_STOP, BETWEEN_WORDS, Interval, Track, distance, interval
from mtengine.cues import Segment
from mtengine.segmentation.punctuation import has_stop

LENGTH_WEIGHT, LENGTH_CAP, EMPTY = 0.1, 5.0, 3.0
"""The costs of a text of the wrong length and of none, in seconds as those of cuts are."""
WITHOUT_A_STOP, ON_SHARED_TIMES = 0.5, 0.25
"""A stop is expected less where the source has none, and where both files change cue at once."""
SAME_MS, REACH_MS = 10, 6000
CHOICES = 4
MAX_OFFSET_MS, OFFSET_STEP_MS = 5000, 100


def gaps_between(speech: Sequence[Segment]) -> list[Interval]:
    """The time between each segment and the next."""
    starts = list(accumulate((interval(segment)[0] for segment in speech), max))
    return [
        (min(max(interval(segment)[1], start), following), following)
        for segment, (start, following) in zip(speech, pairwise(starts), strict=False)
    ]


def find_offset(gaps: list[Interval], track: Track) -> int:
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


def choose_cuts(gaps: list[Interval], speech: Sequence[Segment], track: Track) -> list[int]:
    """The cheapest cuts that never go backwards, found by dynamic programming."""
    by_time = [0, *accumulate((track.place_at(sum(gap) / 2) for gap in gaps), max), len(track.text)]
    covered = [
        len(each.text) for each, (start, end) in zip(speech, pairwise(by_time), strict=False) if end > start
    ]
    ratio = len(track.text) / max(1, sum(covered))
    choices = [
        _choices(gap, place, track, 1 if has_stop(segment.text) else WITHOUT_A_STOP)
        for gap, place, segment in zip(gaps, by_time[1:], speech, strict=False)
    ]
    totals, steps = {0: 0.0}, []
    for segment, options in zip(speech, [*choices, {len(track.text): 0.0}], strict=False):
        best = {place: _best_start(totals, place, len(segment.text) * ratio, ratio) for place in options}
        totals = {place: total + options[place] for place, (total, _) in best.items()}
        steps.append(best)
    cuts = [len(track.text)]
    for best in reversed(steps):
        cuts.append(best[cuts[-1]][1])
    return cuts[::-1]


def _choices(gap: Interval, by_time: int, track: Track, weight: float) -> dict[int, float]:
    """The best places to cut, and the one that time alone gives, so that there is always a way through."""

    def cost(place: int, time: Interval) -> float:
        is_shared = (
            place in track.costs and abs(time[1] - gap[1]) < SAME_MS and abs(time[0] - gap[0]) < SAME_MS
        )
        kind = track.costs.get(place, BETWEEN_WORDS) * (ON_SHARED_TIMES if is_shared else weight)
        return kind + distance(time, gap) / 1000

    near = sorted(
        (cost(track.places[at], track.times[at]), track.places[at]) for at in track.near(gap, REACH_MS)
    )
    return {by_time: cost(by_time, track.time_at(by_time))} | {place: each for each, place in near[:CHOICES]}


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
