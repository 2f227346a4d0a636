"""Chooses where a text breaks, into lines and into cues."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import inf
from operator import add
from typing import NamedTuple

from mtengine.recueing.costs import measurer
from mtengine.recueing.tokens import tokens

REACH = 40
"""How many columns from its ideal place a break is looked for."""


class Aim(NamedTuple):
    lines: int
    """How many lines each part should fit in."""
    drift: float = 1
    """The cost of each column between a break and its ideal place."""
    overflow: float = inf
    """The cost of a break after which the parts no longer fit."""


class Text:
    """A text that is measured once and then broken many times. A `range` picks some of its tokens."""

    __slots__ = ("costs", "ends", "forced", "line_length", "starts", "tokens", "whole")

    def __init__(self, text: str, language: str, line_length: int) -> None:
        self.tokens = tokens(text, language, line_length)
        widths, advances, before, after = zip(*map(measurer(language), self.tokens), strict=True)
        self.starts: list[int] = [0, *accumulate(advances)]
        self.ends: list[int] = [0, *map(add, self.starts, widths)]
        """At each break, the column at which the text before it ends."""
        self.costs: list[int] = [0, *map(add, after, before[1:]), 0]
        self.forced = (
            [at for at, each in enumerate(self.tokens, 1) if each[-1] == "\n"] if "\n" in text else []
        )
        self.line_length = line_length
        self.whole = range(len(self.tokens))

    def width(self, part: range) -> int:
        return self.ends[part.stop] - self.starts[part.start] if part else 0

    def favour(self, share: float) -> None:
        """Makes a good break of the one that is `share` of the way through."""
        column = share * self.starts[-1]
        after = min(max(bisect_left(self.starts, column), 1), len(self.tokens))
        self.costs[min(after - 1, after, key=lambda at: abs(self.starts[at] - column))] -= 12

    def count_lines(self, part: range) -> int:
        """The fewest that it fits in. A word or formula wider than a line has one to itself."""
        count, at = 0, part.start
        while at < part.stop:
            count, at = count + 1, self._forward(at, 1)
        return count

    def lines(self, part: range, count: int) -> list[str]:
        """`part` in `count` lines of about equal length."""
        parts = self.divide(part, [1] * count, Aim(1)) if count > 1 else [part] * count
        return ["".join(self.tokens[line.start : line.stop]).rstrip(" \n") for line in parts]

    def divide(
        self, part: range, weights: Sequence[float], aim: Aim, tolerances: Sequence[float] = ()
    ) -> list[range]:
        """One part for each weight. If the tokens run out, the last parts are empty.

        A break that costs more than its tolerance is not made, which leaves the part before it empty.
        """
        parts, start, weight_left, weight = [], part.start, sum(weights), 0.0
        for index, earliest in enumerate(self._earliest(part, len(weights) - 1, aim.lines)):
            weight += weights[index]
            cost, cut = self._best(start, part.stop, weight / weight_left, earliest, aim)
            if tolerances and cost > tolerances[index]:
                cut = start
            else:
                weight_left, weight = weight_left - weight, 0
            parts.append(range(start, cut))
            start = cut
        return [*parts, range(start, part.stop)]

    def _best(self, start: int, stop: int, share: float, earliest: int, aim: Aim) -> tuple[float, int]:
        """The cost and place of the best break about `share` of the way from `start` to `stop`."""
        if stop - start < 2:
            return 0, stop
        ends, costs, (lines, drift, overflow) = self.ends, self.costs, aim
        ideal = self.starts[start] + (ends[stop] - self.starts[start]) * share
        first, last, latest = start + 1, stop - 1, self._forward(start, lines)
        if earliest > latest:
            overflow = 0
        elif overflow == inf:
            first, last = min(max(first, earliest), last), min(last, latest)
        if last - first > 8:
            first = max(first, bisect_left(ends, ideal - REACH, first, last) - 1)
            last = bisect_right(ends, ideal + REACH, first, last)
        best, best_cost = first, inf
        for at in range(first, last + 1):
            cost = abs(ends[at] - ideal) * drift + costs[at]
            if (
                cost < best_cost
                and (cost := cost if earliest <= at <= latest else cost + overflow) < best_cost
            ):
                best, best_cost = at, cost
        return best_cost, best

    def _earliest(self, part: range, cuts: int, lines: int) -> list[int]:
        """For each break, the first place from which the rest still fits."""
        places, at = [], part.stop
        for _ in range(cuts):
            at = self._backward(at, lines)
            places.append(at)
        return places[::-1]

    def _forward(self, at: int, lines: int) -> int:
        """Where `lines` full lines end that start at `at`."""
        for _ in range(lines):
            if at < len(self.tokens):
                reach = max(at + 1, bisect_right(self.ends, self.starts[at] + self.line_length) - 1)
                if self.forced and at < self.forced[-1]:
                    reach = min(reach, self.forced[bisect_right(self.forced, at)])
                at = reach
        return at

    def _backward(self, at: int, lines: int) -> int:
        for _ in range(lines):
            if at:
                reach = min(at - 1, bisect_left(self.starts, self.ends[at] - self.line_length))
                if self.forced and at > self.forced[0]:
                    reach = max(reach, self.forced[bisect_left(self.forced, at) - 1])
                at = reach
        return at
