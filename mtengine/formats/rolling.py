"""Rolling captions, where each line is shown again as the next one scrolls in."""

from dataclasses import replace
from itertools import pairwise

from mtengine.cues import Cue

MAX_GAP_MS = 100
MAX_ROWS = 4


def unroll(cues: list[Cue]) -> tuple[Cue, ...]:
    """Each line once. Cues that do not roll come back as they are, repeats and all."""
    repeats = [0, *(_repeated_lines(before, cue) for before, cue in pairwise(cues))]
    scrolls = any(0 < count <= cue.text.count("\n") for cue, count in zip(cues, repeats, strict=True))
    if not scrolls or 2 * sum(map(bool, repeats)) < len(cues) - 1:
        return tuple(cues)
    unrolled: list[Cue] = []
    for cue, count in zip(cues, repeats, strict=True):
        if text := "\n".join(cue.text.split("\n")[count:]):
            extras = {key: value for key, value in cue.extras.items() if key != "markup" or not count}
            unrolled.append(replace(cue, text=text, extras=extras))
        elif count:
            unrolled[-1] = replace(unrolled[-1], end_ms=cue.end_ms)
    return tuple(unrolled)


def _repeated_lines(before: Cue, cue: Cue) -> int:
    if (
        not cue.text
        or cue.start_ms == before.start_ms
        or (cue.start_ms or 0) - (before.end_ms or 0) > MAX_GAP_MS
    ):
        return 0
    old, new = before.text.split("\n"), cue.text.split("\n")
    return next((count for count in range(min(len(new), MAX_ROWS), 0, -1) if old[-count:] == new[:count]), 0)
