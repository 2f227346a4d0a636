"""Decides, once and for good, which new pairs train models and which are held out for the gate."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from mtengine.near_duplicates import NearDuplicates
from mtengine.pairs import Pair
from mtengine.text import digest

TRAIN, DEV, TEST = "train", "dev", "test"

BLOCK = 5
"""Neighbours share words and topics, so this many sentences in a row stay together."""

ENOUGH_DEV, MAX_DEV = 60, 1000
EARLY_SHARE, LATER_SHARE, RECENT_SHARE = 1 / 4, 1 / 10, 1 / 40

Group = list[int]
"""The positions of pairs that are near-duplicates of one another."""


def assign(new: Sequence[Pair], settled: Sequence[tuple[Pair, str]]) -> list[str]:
    """`train` or `dev` for each of `new`, which is in document order."""
    if not new:
        return []
    twins = _Twins(new)
    inherited = twins.splits_among(settled)
    held_out, free = [], []
    for group in twins.groups():
        splits = set().union(*(inherited[position] for position in group))
        if splits and TRAIN not in splits:
            held_out.append(group)
        # A sentence that keeps coming back is worth learning, and would count too often at the gate.
        elif not splits and len(group) <= BLOCK:
            free.append(group)
    held_out += _draw(new, free, _quota(sum(map(len, free)), len(new), settled))
    dev = {position for group in held_out for position in group}
    return [DEV if position in dev else TRAIN for position in range(len(new))]


def _quota(free: int, new: int, settled: Sequence[tuple[Pair, str]]) -> float:
    """How many of the `free` pairs to hold out."""
    total = new + sum(split != TEST for _, split in settled)
    wanted = min(max(ENOUGH_DEV, total * LATER_SHARE), MAX_DEV)
    missing = wanted - sum(split == DEV for _, split in settled)
    recent = min(free * RECENT_SHARE, ENOUGH_DEV)
    return min(max(missing, recent), free * EARLY_SHARE)


def _draw(new: Sequence[Pair], groups: list[Group], quota: float) -> list[Group]:
    """Whole blocks of `groups`, about `quota` pairs in all."""
    chance = random.Random(digest(*(pair.source for pair in new)))
    blocks = list(_blocks(new, groups))
    chance.shuffle(blocks)
    drawn: list[Group] = []
    for block in blocks:
        size = sum(map(len, block))
        # Rounding by chance keeps the share right when pairs arrive a few at a time.
        if size * chance.random() >= quota:
            break
        drawn += block
        quota -= size
    return drawn


def _blocks(new: Sequence[Pair], groups: list[Group]) -> Iterator[list[Group]]:
    for _, in_document in groupby(groups, key=lambda group: new[group[0]].doc):
        neighbours = list(in_document)
        yield from (neighbours[start : start + BLOCK] for start in range(0, len(neighbours), BLOCK))


class _Twins:
    """Links new pairs that are near-duplicates on either side."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._sources, self._targets = NearDuplicates(), NearDuplicates()
        self._leaders = list(range(len(pairs)))
        for position, pair in enumerate(pairs):
            for twin in self._find(pair):
                self._leaders[self._leader(position)] = self._leader(twin)
            self._sources.add(pair.source)
            self._targets.add(pair.target)

    def groups(self) -> list[Group]:
        """In the order of their first pairs."""
        by_leader = defaultdict(list)
        for position in range(len(self._leaders)):
            by_leader[self._leader(position)].append(position)
        return list(by_leader.values())

    def splits_among(self, settled: Sequence[tuple[Pair, str]]) -> defaultdict[int, set[str]]:
        """For each new pair, the splits of its settled twins."""
        splits = defaultdict(set)
        for pair, split in settled:
            for twin in self._find(pair):
                splits[twin].add(split)
        return splits

    def _find(self, pair: Pair) -> set[int]:
        return self._sources.find(pair.source) | self._targets.find(pair.target)

    def _leader(self, position: int) -> int:
        while self._leaders[position] != position:
            self._leaders[position] = self._leaders[self._leaders[position]]
            position = self._leaders[position]
        return position
