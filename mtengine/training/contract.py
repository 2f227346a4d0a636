"""What goes into a training run and what comes out of it."""

from dataclasses import dataclass
from pathlib import Path

from mtengine.evaluation import Scores
from mtengine.gate import Comparison, Verdict
from mtengine.pairs import Pair

RECIPES: tuple[str, ...] = ("reconstruction", "direct")
"""The first is the default."""

MIN_PAIRS = 20
"""The fewest train pairs that a run accepts."""


@dataclass(frozen=True, slots=True)
class TrainingData:
    source: str
    target: str
    train: tuple[Pair, ...]
    dev: tuple[Pair, ...]
    test: tuple[Pair, ...]
    source_text: tuple[str, ...]
    """Untranslated sentences."""
    target_text: tuple[str, ...]
    learnt: tuple[Pair, ...] = ()
    """The train pairs of the runs that led to the parent and to the serving model."""


@dataclass(frozen=True, slots=True)
class RunRequest:
    parent: str
    """The model to start from."""
    serving: str | None
    """The model to beat. Without one, the challenger must beat copying the source."""
    recipe: str
    seconds: float
    """Bounds the whole run, from start-up to the verdict."""
    output: Path
    cache: Path
    threads: int | None = None
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Progress:
    stage: str
    seconds_left: float
    step: int | None = None
    """Counts up over the whole run."""
    loss: float | None = None


@dataclass(frozen=True, slots=True)
class StageReport:
    name: str
    pairs: int
    steps: int
    seconds: float
    scores: Scores | None
    """On the validation pairs, which are the same for every stage."""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Sample:
    source: str
    reference: str
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Report:
    stages: tuple[StageReport, ...]
    chosen: str
    """The name of the stage whose model went to the gate."""
    verdict: Verdict
    dev: Comparison | None
    test: Comparison | None
    samples: tuple[Sample, ...]
    counts: dict[str, int]
