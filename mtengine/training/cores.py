"""Keeps training's threads within the cores that other processes leave free."""

import os
import time
from typing import NamedTuple

import psutil
import torch

WINDOW_SECONDS = 0.5
MEMORY_SECONDS = 8.0
"""Crowding is averaged over about this long, so that a brief burst does not end a stage."""
MOSTLY_FREE = 0.6
MAX_CROWDING = 5.0


class Usage(NamedTuple):
    """Running totals, in seconds."""

    wall: float
    ours: float
    everyone: float


class Cores:
    """Threads wait for one another at every operation, so one without a core stalls them all."""

    def __init__(self) -> None:
        self._budget = torch.get_num_threads()
        everywhere = range(len(psutil.cpu_times(percpu=True)))
        self._allowed = set(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else everywhere)
        self._last = self._usage()
        self.crowding = 1.0
        """How many times longer work takes now than it would on idle cores."""

    def adjust(self) -> None:
        if time.monotonic() - self._last.wall < WINDOW_SECONDS:
            return
        before, self._last = self._last, self._usage()
        wall, ours, everyone = (now - then for now, then in zip(self._last, before, strict=True))
        free = max(len(self._allowed) - (everyone - ours) / wall, ours / wall)
        torch.set_num_threads(max(1, min(self._budget, int(free + 1 - MOSTLY_FREE))))
        # The work that time is set aside for, saving and scoring, can use no more than two cores.
        crowding = min(max(1, min(self._budget, 2) / max(free, 0.01)), MAX_CROWDING)
        self.crowding += (crowding - self.crowding) * min(1, wall / MEMORY_SECONDS)

    def _usage(self) -> Usage:
        cores = (core for number, core in enumerate(psutil.cpu_times(percpu=True)) if number in self._allowed)
        busy = sum(core.user + core.system + getattr(core, "nice", 0) for core in cores)
        return Usage(time.monotonic(), time.process_time(), busy)
