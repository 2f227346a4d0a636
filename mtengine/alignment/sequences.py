"""What two versions of a text have in common."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import LCSseq, Levenshtein

from mtengine.text import UNSPACED, comparable

PHRASE = 3
MAX_TABLE = 10**8
"""Past this many cells, the longest common subsequence needs too much memory."""


def tokens(text: str) -> list[str]:
    """Words without case or punctuation. In scripts without spaces, characters."""
    return comparable(text if text.isascii() else UNSPACED.sub(r" \g<0> ", text)).split()


def common(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The places of equal items, rising in both. Phrases that each has once divide the work."""
    found: list[tuple[int, int]] = []
    for (i, j), (next_i, next_j) in pairwise([(0, 0), *_rising(_landmarks(old, new)), (len(old), len(new))]):
        if next_i - i == 1 == next_j - j and old[i] == new[j]:
            found.append((i, j))
            continue
        metric = LCSseq if (next_i - i) * (next_j - j) < MAX_TABLE else Levenshtein
        for block in metric.editops(old[i:next_i], new[j:next_j]).as_matching_blocks():
            found += [(i + block.a + step, j + block.b + step) for step in range(block.size)]
    return found


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """The share of their words that two texts have in common. Unrelated lectures reach about a fifth."""
    words, other_words = (tokens(" ".join(texts)) for texts in (one, other))
    return 2 * len(common(words, other_words)) / max(1, len(words) + len(other_words))


def _landmarks(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    in_new = _unique_phrases(new)
    return ((place, in_new[phrase]) for phrase, place in _unique_phrases(old).items() if phrase in in_new)


def _unique_phrases(items: Sequence[str]) -> dict[tuple[str, ...], int]:
    phrases = list(zip(*(items[skip:] for skip in range(PHRASE)), strict=False))
    counts = Counter(phrases)
    return {phrase: place for place, phrase in enumerate(phrases) if counts[phrase] == 1}


def _rising(landmarks: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest chain of them that rises in the new text too."""
    ends: list[int] = []
    lengths = []
    for i, j in landmarks:
        length = bisect_left(ends, j)
        ends[length : length + 1] = [j]
        lengths.append((length, i, j))
    chain: list[tuple[int, int]] = []
    for length, i, j in reversed(lengths):
        if length == len(ends) - len(chain) - 1:
            chain.append((i, j))
    return chain[::-1]
