"""Finds sentences that say nearly the same thing in nearly the same words."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise

from rapidfuzz import fuzz

from mtengine.text import UNSPACED, comparable

MIN_SIMILARITY = 80
# Two cuts of one lecture join sentences differently, so a long sentence inside another counts too.
MIN_SIMILARITY_INSIDE = 90
MIN_LENGTH_INSIDE = 40

# These bound the work for one sentence, however many are indexed.
KEYS_A_SENTENCE = 8
SENTENCES_A_KEY = 24
CANDIDATES = 8

UNSPACED_SHINGLE = 4


class NearDuplicates:
    """An index of sentences, numbered in the order they were added."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._texts: list[str] = []
        self._first: dict[str, int] = {}
        self._by_key: defaultdict[int, list[int]] = defaultdict(list)
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        plain, number = _plain(text), len(self._texts)
        self._texts.append(plain)
        if self._first.setdefault(plain, number) != number:
            return
        with_room = (key for key in _keys(plain) if len(self._by_key[key]) < SENTENCES_A_KEY)
        for _, key in zip(range(KEYS_A_SENTENCE), with_room, strict=False):
            self._by_key[key].append(number)

    def find(self, text: str) -> set[int]:
        """The numbers of the sentences nearest to `text`. Of identical ones, only the first is given."""
        plain = _plain(text)
        if not plain or not self._texts:
            return set()
        shared = Counter(chain.from_iterable(self._by_key.get(key, ()) for key in _keys(plain)))
        found = {
            number
            for number, keys in shared.most_common(CANDIDATES)
            if _alike(plain, self._texts[number]) or (keys > 1 and _nested(plain, self._texts[number]))
        }
        return found | {self._first[plain]} if plain in self._first else found

    def __contains__(self, text: str) -> bool:
        return bool(self.find(text))


def _plain(text: str) -> str:
    return comparable(text) or text.strip()


def _keys(plain: str) -> list[int]:
    """Hashes of the sentence's shingles, longest first, since long words are the rare ones."""
    if not plain.isascii() and UNSPACED.search(plain):
        joined = plain.replace(" ", "")
        shingles = [joined[at : at + UNSPACED_SHINGLE] for at in range(len(joined) - UNSPACED_SHINGLE + 1)]
    else:
        shingles = [f"{one} {other}" for one, other in pairwise(["", *plain.split(), ""])]
    return [key for _, key in sorted({(-len(shingle), zlib.crc32(shingle.encode())) for shingle in shingles})]


def _alike(one: str, other: str) -> bool:
    return bool(fuzz.ratio(one, other, score_cutoff=MIN_SIMILARITY))


def _nested(one: str, other: str) -> bool:
    long_enough = min(len(one), len(other)) >= MIN_LENGTH_INSIDE
    return long_enough and bool(fuzz.partial_ratio(one, other, score_cutoff=MIN_SIMILARITY_INSIDE))
