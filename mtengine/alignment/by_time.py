"""Gives each segment its text from a translation that has cues and times of its own."""

from bisect import bisect_right
from collections.abc import Sequence

from mtengine.cues import Cue, Segment
from mtengine.segmentation import join_lines


def fill(segments: Sequence[Segment], cues: Sequence[Cue], language: str) -> list[str]:
    """One text for each segment, empty where nothing matches."""
    starts = [segment.start_ms or 0 for segment in segments]
    lines: list[list[str]] = [[] for _ in segments]
    for cue in cues if segments else ():
        middle = ((cue.start_ms or 0) + (cue.end_ms or 0)) // 2
        lines[max(0, bisect_right(starts, middle) - 1)] += cue.text.splitlines()
    return [join_lines(each, language) for each in lines]
