"""Decides whether a challenger replaces the serving model."""

from dataclasses import dataclass

from mtengine.evaluation import Scores


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: str
    reason: str


@dataclass(frozen=True, slots=True)
class Comparison:
    pairs: int
    old: Scores
    new: Scores
    p_value: float
    digest: str
