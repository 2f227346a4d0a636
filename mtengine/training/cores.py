"""Keeps training's threads within the cores that other processes leave free."""

import time

import torch

WINDOW_SECONDS = 1.0
RETRY_SECONDS = 10.0
BUSY_ENOUGH = 0.75


class Cores:
    """Threads wait for one another at every operation, so one without a core stalls them all."""

    def __init__(self) -> None:
        self._budget = torch.get_num_threads()
        self._retry_at = 0.0
        self._since = self._now()
        self.crowding = 1.0
        """How many times longer work takes now than it would on idle cores."""

    def resume(self) -> None:
        """Call when steps start, since the time between stages says nothing about them."""
        self._since = self._now()

    def adjust(self) -> None:
        (wall, cpu), threads = self._now(), torch.get_num_threads()
        if wall - self._since[0] < WINDOW_SECONDS:
            return
        obtained = max((cpu - self._since[1]) / (wall - self._since[0]), 0.05)
        self.crowding = (self.crowding + max(1, min(self._budget, 2) / obtained)) / 2
        self._since = wall, cpu
        if threads > 1 and obtained < BUSY_ENOUGH * threads:
            torch.set_num_threads(max(1, round(obtained)))
            self._retry_at = wall + RETRY_SECONDS
        elif threads < self._budget and wall >= self._retry_at and obtained >= BUSY_ENOUGH * threads:
            torch.set_num_threads(self._budget)

    @staticmethod
    def _now() -> tuple[float, float]:
        return time.monotonic(), time.process_time()
