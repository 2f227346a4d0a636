"""Finds sentences that share rare runs of characters. Runs need no spaces, so every script works alike.

An index is a sorted array of postings. Each is one number: a run's hash, the band that the sentence's
length falls in, and the pair's id. So one binary search finds a run in sentences of a fitting length.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from annotation.memory.likeness import EXACT, THRESHOLD

Postings = NDArray[np.uint64]

FORMAT = 1
"""Raise it with any change to what a posting means, and stored indexes are made again."""
ID_BITS, BAND_BITS, HASH_BITS = 32, 6, 25
HASH_SHIFT = ID_BITS + BAND_BITS
WHOLE_SENTENCE = 1 << 63
BAND_GROWTH = 1.15
MIXER = np.uint64(0x9E3779B97F4A7C15)
READ_POSTINGS = 12_000
"""The most that a lookup reads in one tier, which is what keeps its time flat as the memory grows."""
EMPTY: Postings = np.empty(0, np.uint64)


@dataclass(frozen=True)
class Tier:
    """A few edits spoil every long run of a short sentence, while a long one has runs to spare."""

    bands: range
    run_length: int
    one_in: int


TIERS = (
    Tier(range(18), run_length=2, one_in=1),  # Up to 12 characters.
    Tier(range(18, 26), run_length=3, one_in=1),  # To 37.
    Tier(range(26, 33), run_length=4, one_in=3),  # To 100.
    Tier(range(33, 1 << BAND_BITS), run_length=5, one_in=6),
)


def of(ids: Sequence[int], texts: Sequence[str]) -> Postings:
    """The sorted postings of these folded sentences."""
    bands = np.array([_band(len(text)) for text in texts], np.uint64)
    places = bands << ID_BITS | np.array(ids, np.uint64)
    parts = [_whole_keys(texts) | places]
    for tier in TIERS:
        members = np.flatnonzero((bands >= tier.bands.start) & (bands < tier.bands.stop))
        if len(members):
            keys, owners = _run_keys([texts[member] for member in members.tolist()], tier)
            parts.append(keys | places[members][owners])
    return merged(parts)


def merged(parts: Sequence[Postings]) -> Postings:
    joined = np.concatenate(parts)
    joined.sort()
    return _distinct(joined)


def extended(index: Postings, added: Postings) -> Postings:
    """Quicker than merging, when little is added."""
    if not (len(index) and len(added)):
        return index if len(index) else added
    places = index.searchsorted(added)
    is_new = index.take(places, mode="clip") != added
    return np.insert(index, places[is_new], added[is_new])


def same(indexes: Sequence[Postings], text: str, limit: int) -> list[int]:
    """The newest pairs whose folded source may be `text`."""
    key = _whole_key(text) | _band(len(text)) << ID_BITS
    bounds = np.array([key, key | (1 << ID_BITS) - 1], np.uint64)
    found = [index[slice(*index.searchsorted(bounds))][-limit:] for index in indexes]
    return sorted(set(np.concatenate(found).astype(np.uint32).tolist()), reverse=True)[:limit]


def alike(indexes: Sequence[Postings], text: str, limit: int) -> list[int]:
    """The pairs whose sources are likeliest to resemble the folded `text`, the likeliest first."""
    votes = list(_votes(indexes, text))
    if not votes:
        return []
    ids, shares = map(np.concatenate, zip(*votes, strict=True))
    if len(ids) > limit:
        leading = np.argpartition(shares, -limit)[-limit:]
        ids, shares = ids[leading], shares[leading]
    return list(dict.fromkeys(ids[np.lexsort((ids, shares))[::-1]].tolist()))


def _votes(
    indexes: Sequence[Postings], text: str
) -> Iterator[tuple[NDArray[np.uint32], NDArray[np.float64]]]:
    """For each tier within reach, its pairs, and the share of the text's rarest runs that each has."""
    shortest, longest = _band(len(text) * THRESHOLD / EXACT), _band(len(text) * EXACT / THRESHOLD)
    for tier in TIERS:
        low, high = max(shortest, tier.bands.start), min(longest + 1, tier.bands.stop)
        if low >= high:
            continue
        keys = _distinct(np.sort(_run_keys([text], tier)[0]))
        found, asked = _rarest(indexes, keys + (low << ID_BITS), keys + (high << ID_BITS))
        if len(found):
            ids, counts = np.unique(found.astype(np.uint32), return_counts=True)
            yield ids, counts / (asked + 2)


def _rarest(indexes: Sequence[Postings], lows: Postings, highs: Postings) -> tuple[Postings, int]:
    """The postings of as many of these ranges as can be afforded, and how many ranges that was."""
    spans = [(index.searchsorted(lows), index.searchsorted(highs)) for index in indexes]
    sizes = np.add.reduce([ends - starts for starts, ends in spans])
    order = np.argsort(sizes)
    chosen = order[
        : max(int(np.cumsum(sizes[order]).searchsorted(READ_POSTINGS)), np.count_nonzero(sizes == 0) + 3)
    ]
    parts = []
    for index, (starts, ends) in zip(indexes, spans, strict=True):
        counts = np.minimum(ends[chosen] - starts[chosen], READ_POSTINGS)
        parts.append(index[np.repeat(ends[chosen] - np.cumsum(counts), counts) + np.arange(counts.sum())])
    return np.concatenate(parts), len(chosen)


def _run_keys(texts: Sequence[str], tier: Tier) -> tuple[Postings, NDArray[np.intp]]:
    """The runs that the tier keeps, and which of `texts` each is in. The hash decides, so all texts agree."""
    padded = " " + "  ".join(texts) + " "
    codes = np.frombuffer(padded.encode("utf-32-le", "surrogatepass"), np.uint32)
    owners = np.repeat(np.arange(len(texts)), [len(text) + 2 for text in texts])
    count = max(0, len(codes) - tier.run_length + 1)
    hashes = np.zeros(count, np.uint64)
    for offset in range(tier.run_length):
        hashes += codes[offset : offset + count]
        hashes *= MIXER
    is_sampled = (hashes >> 24).astype(np.uint8) <= 255 // tier.one_in
    kept = np.flatnonzero(is_sampled & (owners[:count] == owners[tier.run_length - 1 :]))
    return hashes[kept] >> np.uint64(64 - HASH_BITS) << np.uint64(HASH_SHIFT), owners[kept]


def _whole_key(text: str) -> int:
    return (
        WHOLE_SENTENCE | zlib.crc32(text.encode("utf-8", "surrogatepass")) >> (32 - HASH_BITS) << HASH_SHIFT
    )


def _whole_keys(texts: Sequence[str]) -> Postings:
    return np.array([_whole_key(text) for text in texts], np.uint64)


def _band(length: float) -> int:
    return min(int(math.log(max(length, 1), BAND_GROWTH)), (1 << BAND_BITS) - 1)


def _distinct(ordered: Postings) -> Postings:
    is_new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return ordered if is_new.all() else ordered[is_new]
