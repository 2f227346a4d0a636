"""Examples as token ids, in batches of similar length so that little of each batch is padding."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

JITTER = 0.1
"""Lengths are blurred by this share, or every epoch would hold the same batches."""


@dataclass(frozen=True, slots=True)
class Example:
    source: list[int]
    target: list[int]

    @property
    def tokens(self) -> int:
        return len(self.source) + len(self.target)


Batch = list[Example]


def batches(examples: Sequence[Example], tokens: int, chance: random.Random) -> list[Batch]:
    """One shuffled epoch, in batches of about `tokens` tokens each."""
    by_length = sorted(examples, key=lambda example: example.tokens * chance.uniform(1 - JITTER, 1 + JITTER))
    epoch: list[Batch] = []
    room = 0
    for example in by_length:
        if room < example.tokens / 2:
            epoch.append([])
            room = tokens
        epoch[-1].append(example)
        room -= example.tokens
    chance.shuffle(epoch)
    return epoch
