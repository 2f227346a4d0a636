"""One training run: the steps that recipes are written in, and the time that each may take."""

import random
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mtengine.backends import layout, store
from mtengine.backends.families import Codec
from mtengine.backends.faults import NotConvertibleError
from mtengine.evaluation import Scores, score
from mtengine.pairs import Pair
from mtengine.protection import protect_pair
from mtengine.training.batches import Example, batches
from mtengine.training.clock import Clock, Stopwatch
from mtengine.training.contract import RunRequest, StageReport
from mtengine.training.cores import Cores
from mtengine.training.drafter import Drafter
from mtengine.training.fitting import Phase, Plan, fit
from mtengine.training.learner import Learner, Setup
from mtengine.training.material import Material

MAX_TOKENS = 256
MIN_BATCH_TOKENS, CPU_BATCH_TOKENS, GPU_BATCH_TOKENS = 500, 1200, 4096
MIN_STEPS_AN_EPOCH = 24
SAFETY, SPARE_SECONDS = 1.25, 1.0


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A model as it would be served, with what its training took."""

    folder: Path
    steps: int
    note: str


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    folder: Path
    scores: Scores


@dataclass(slots=True)
class Costs:
    """Seconds on idle cores."""

    gate: float
    validation: float
    saving: float
    """To write and convert a model. An estimate, until one has been."""


@dataclass(slots=True)
class Run:
    request: RunRequest
    material: Material
    base: Path
    """The parent, able to write every character of the data."""
    codec: Codec
    setup: Setup
    drafter: Drafter
    parent_drafts: list[str]
    """Of the validation pairs."""
    clock: Clock
    cores: Cores
    costs: Costs
    scratch: Path
    counts: Counter[str]
    stages: list[StageReport]

    @property
    def chance(self) -> random.Random:
        return self.setup.chance

    def seconds_left(self, checkpoints: int = 0) -> float:
        """What remains after setting aside the gate's time, and that for making so many `checkpoints`."""
        set_aside = self.cores.crowding * self.costs.gate + checkpoints * self.seconds_a_checkpoint()
        return self.clock.left() - SAFETY * set_aside - SPARE_SECONDS

    def seconds_a_checkpoint(self) -> float:
        return self.cores.crowding * (self.costs.saving + self.costs.validation)

    def examples(self, pairs: Iterable[Pair]) -> list[Example]:
        """`pairs` as drafting will present them."""
        return self.encode(protect_pair(pair.source, pair.target, self.codec) for pair in pairs)

    def encode(self, texts: Iterable[tuple[str, str]], limit: int = MAX_TOKENS) -> list[Example]:
        """Leaves out what is over-long: a pair cut short would teach the model to drop words."""
        encoded = (
            Example(
                self.codec.source_ids(source), self.codec.target_ids(unicodedata.normalize("NFC", target))
            )
            for source, target in texts
        )
        return [example for example in encoded if max(len(example.source), len(example.target)) <= limit]

    def train(
        self,
        name: str,
        start: Path,
        phases: Sequence[Phase],
        validation: Sequence[Example],
        *,
        share: float,
        later: int = 0,
        pace: float = 1.0,
    ) -> Checkpoint:
        """Train in `share` of the time that is left once this and the `later` checkpoints have theirs."""
        watch, steps_before = Stopwatch(), self.clock.steps
        self.cores.adjust()
        learner = Learner(start, (example for phase in phases for example in phase.examples), self.setup)
        tokens = self._batch_tokens(phases)
        seconds_left = self._allowance(share, 1 + later, watch)
        plan = Plan(phases, batches(validation, tokens, self.chance), tokens, pace, seconds_left)
        note = fit(learner, plan, self.chance, self._on_step)
        folder, saving = self.scratch / name, Stopwatch()
        learner.save(folder)
        del learner
        self._convert(folder)
        self.cores.adjust()
        self.costs.saving = saving.seconds() / self.cores.crowding
        return Checkpoint(folder, self.clock.steps - steps_before, note)

    def validate(self, name: str, checkpoint: Checkpoint) -> Candidate:
        drafts = self.drafter.draft(
            str(checkpoint.folder), [pair.source for pair in self.material.validation]
        )
        return Candidate(name, checkpoint.folder, self.score(drafts))

    def score(self, outputs: Sequence[str]) -> Scores:
        """Of `outputs` for the validation pairs."""
        return score(outputs, [pair.target for pair in self.material.validation], self.codec.target)

    def begin(self, label: str) -> None:
        self.clock.begin(label)

    def record(self, name: str, pairs: int, scores: Scores | None, *notes: str, steps: int = 0) -> None:
        """Report the stage that began last."""
        note = " ".join(filter(None, notes))
        self.stages.append(StageReport(name, pairs, steps, self.clock.stage_seconds(), scores, note))

    def discard(self, folder: Path) -> None:
        if folder.is_relative_to(self.scratch):
            shutil.rmtree(folder)

    def _allowance(self, share: float, checkpoints: int, watch: Stopwatch) -> Callable[[], float]:
        return lambda: share * (self.seconds_left(checkpoints) + watch.seconds()) - watch.seconds()

    def _batch_tokens(self, phases: Sequence[Phase]) -> int:
        """Large batches are faster, but a few pairs need small ones to make enough steps."""
        most = CPU_BATCH_TOKENS if self.setup.accelerator.device.type == "cpu" else GPU_BATCH_TOKENS
        epoch = sum(example.tokens for example in phases[-1].examples)
        return min(max(MIN_BATCH_TOKENS, epoch // MIN_STEPS_AN_EPOCH), most)

    def _on_step(self, loss: float) -> None:
        self.clock.step(loss)
        self.cores.adjust()

    def _convert(self, folder: Path) -> None:
        self.clock.tick()
        # The engine serves what CTranslate2 cannot convert through transformers.
        with suppress(NotConvertibleError):
            store.convert(folder, folder / layout.CONVERTED)
