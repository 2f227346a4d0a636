"""Coordinates for the charts that templates draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import isfinite

LEFT, RIGHT, TOP, BOTTOM = 40, 712, 10, 170
TICKS = 4


@dataclass(frozen=True)
class Curve:
    lines: list[tuple[str, str]]
    """Each stage's name, and its points as SVG writes them."""
    ticks: list[tuple[int, str]]
    steps: int
    loss: float


def loss_curve(points: Sequence[tuple[str, int, float]]) -> Curve | None:
    points = [point for point in points if isfinite(point[2])]
    if not points:
        return None
    steps, highest = max(points[-1][1], 1), max(loss for _, _, loss in points) or 1

    def height(loss: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * loss / highest)

    lines = [
        (stage, " ".join(f"{LEFT + (RIGHT - LEFT) * step // steps},{height(loss)}" for _, step, loss in run))
        for stage, run in groupby(points, lambda point: point[0])
    ]
    levels = [highest * tick / TICKS for tick in range(TICKS + 1)]
    return Curve(lines, [(height(level), f"{level:.1f}") for level in levels], steps, points[-1][2])
