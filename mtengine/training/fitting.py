"""The training loop, which ends when its epochs or its time run out, whichever comes first."""

import math
import random
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from torch import Tensor

from mtengine.training.batches import Batch, Example, batches
from mtengine.training.clock import Stopwatch
from mtengine.training.learner import Learner

WARM_UP = 0.08
END = 1 - 1e-9  # The strides add up to one only roughly.
CHECKS = (0.4, 0.6, 0.8)
"""The points of the schedule at which the validation loss is taken, besides the end."""
TOLERANCE = 1.1
"""Translations go on improving for a while after the loss has turned, so it must be this much worse."""


@dataclass(frozen=True, slots=True)
class Phase:
    examples: Sequence[Example]
    epochs: float

    @property
    def tokens(self) -> float:
        return self.epochs * sum(example.tokens for example in self.examples)


@dataclass(frozen=True, slots=True)
class Plan:
    phases: Sequence[Phase]
    validation: list[Batch]
    batch_tokens: int
    pace: float
    """The share of the model's full learning rate that the schedule peaks at."""
    seconds_left: Callable[[], float]
    """Asked at every step, since it shrinks when the machine gets busy."""


def fit(learner: Learner, plan: Plan, chance: random.Random, on_step: Callable[[float], None]) -> str:
    """Leaves `learner` at its best checkpoint, and returns a note if that is not the planned end."""
    best = _Best(learner, plan.validation)
    checks, done = list(CHECKS), 0.0
    for batch, progress, share in _schedule(plan, chance):
        on_step(learner.step(batch, plan.pace * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))))
        done += share
        if checks and progress >= checks[0]:
            checks = [check for check in checks if check > progress]
            if best.is_past():
                break
    if best.is_past():
        best.restore()
        return "Went back to an earlier checkpoint, as more training made it worse."
    return f"There was time for {done:.0%} of the planned training." if done < 0.9 else ""


def _schedule(plan: Plan, chance: random.Random) -> Iterator[tuple[Batch, float, float]]:
    """Each batch, how far along the schedule it falls, and its share of the planned work.

    Short of time, the whole schedule is squeezed: every phase has its turn and the rate still falls to zero.
    """
    ends = list(accumulate(phase.tokens for phase in plan.phases))
    streams = [_endless(phase.examples, plan.batch_tokens, chance) for phase in plan.phases]
    progress = stride = 0.0
    while progress < END and plan.seconds_left() > 0:
        batch = next(streams[min(bisect(ends, progress * ends[-1]), len(ends) - 1)])
        share = sum(example.tokens for example in batch) / ends[-1]
        watch = Stopwatch()
        yield batch, progress + min(stride or share, 1 - progress) / 2, share
        spent = watch.seconds()
        stride = max(share, (1 - progress) * spent / (spent + max(plan.seconds_left(), 1e-6)))
        progress += stride


def _endless(examples: Sequence[Example], tokens: int, chance: random.Random) -> Iterator[Batch]:
    while examples:
        yield from batches(examples, tokens, chance)


class _Best:
    """The checkpoint with the lowest validation loss so far."""

    def __init__(self, learner: Learner, validation: list[Batch]) -> None:
        self._learner, self._validation = learner, validation
        self._loss = math.inf
        self._checkpoint: list[Tensor] = []

    def is_past(self) -> bool:
        loss = self._learner.loss(self._validation)
        if loss < self._loss:
            self._checkpoint.clear()
            self._loss, self._checkpoint = loss, self._learner.checkpoint()
        return loss > self._loss * TOLERANCE

    def restore(self) -> None:
        self._learner.restore(self._checkpoint)
