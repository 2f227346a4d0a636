"""Chooses the cuts in a run of words: the likeliest that leave pieces of a good length."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mtengine.segmentation.sizes import MAX_WORDS
from mtengine.segmentation.weights import Floats

WORTH_A_LOOK = -2.0
WORDS_PER_FALLBACK = 12


@dataclass(frozen=True)
class Taste:
    eagerness: float
    """Added to the log odds of each cut."""
    short: int
    long: int
    """Pieces between these two lengths cost nothing."""

    @cached_property
    def costs(self) -> list[float]:
        return [
            4 * max(0, 1 - size / self.short) + (max(0, size - self.long) / 14) ** 2
            for size in range(MAX_WORDS + 1)
        ]


SPEECH = Taste(eagerness=0.9, short=7, long=20)
LONG_SENTENCE = Taste(eagerness=-8, short=20, long=45)


def best_cuts(log_odds: Floats, sizes: list[int], taste: Taste) -> list[int]:
    """After how many words each piece ends, by dynamic programming."""
    gains = np.append(log_odds[:-1] + taste.eagerness, 0)
    reach = np.cumsum(sizes)
    places = _candidates(gains, reach // WORDS_PER_FALLBACK)
    ends, said, costs = [0, *(places + 1).tolist()], [0, *reach[places].tolist()], taste.costs
    best, origins = [0.0], [0]
    for here, gain in enumerate(gains[places].tolist(), 1):
        origin = here - 1
        merit = best[origin] - costs[min(said[here] - said[origin], MAX_WORDS)]
        for earlier in range(here - 2, -1, -1):
            if (size := said[here] - said[earlier]) > MAX_WORDS:
                break
            if (other := best[earlier] - costs[size]) > merit:
                merit, origin = other, earlier
        best.append(merit + gain)
        origins.append(origin)
    chosen = [len(places)]
    while origins[chosen[-1]]:
        chosen.append(origins[chosen[-1]])
    return [ends[index] for index in reversed(chosen)]


def _candidates(gains: Floats, blocks: NDArray[np.integer]) -> NDArray[np.intp]:
    """The likely places, the last word among them, and the best of each block in case none is likely."""
    wanted = gains > WORTH_A_LOOK
    best_first = np.lexsort((-gains, blocks))
    wanted[best_first[np.diff(blocks, prepend=-1) > 0]] = True
    return np.flatnonzero(wanted)
