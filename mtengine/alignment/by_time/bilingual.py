"""Takes the source's lines out of cues that show both languages."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate

import regex

from mtengine.alignment.by_time.cuts import MAX_OFFSET_MS
from mtengine.alignment.by_time.track import interval
from mtengine.cues import Cue, Segment
from mtengine.text import words

NOT_LATIN = regex.compile(r"[^\P{L}\p{Latin}]")
SURE, LIKELY = 0.9, 0.6
"""How much of a line must be said at its time. Not all need be, as it may correct a mishearing."""


def without_source(cues: Sequence[Cue], segments: Sequence[Segment]) -> Sequence[Cue]:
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
        self.said = cache(lambda index: frozenset(_folded(segments[index].text)))
        self.starts = [interval(segment)[0] for segment in segments]
        self.ends = list(accumulate((interval(segment)[1] for segment in segments), max))
        self.letters = set("".join([segment.text for segment in segments]))

    def repeated_in(self, cue: Cue) -> list[str]:
        start, end = interval(cue)
        first = bisect_left(self.ends, start - MAX_OFFSET_MS)
        said = frozenset().union(
            *map(self.said, range(first, bisect_right(self.starts, end + MAX_OFFSET_MS)))
        )
        lines = cue.text.split("\n")
        suspects = [line for line in lines if self.letters.issuperset(NOT_LATIN.findall(line))]
        # Beside a line in another script there is little doubt which is the translation.
        enough = LIKELY if len(suspects) < len(lines) else SURE
        return [line for line in suspects if _share_said(_folded(line), said) >= enough]


def _share_said(line: list[str], said: frozenset[str]) -> float:
    return sum(len(word) for word in line if word in said) / max(1, sum(map(len, line)))
