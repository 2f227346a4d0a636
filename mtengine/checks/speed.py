"""Subtitles that go by too fast to be read."""

from collections.abc import Iterator
from math import ceil

from mtengine.checks.base import Case, Finding
from mtengine.recueing.checking import reading_speed
from mtengine.recueing.timeline import times


class SpeedCheck:
    id = "speed"
    problems = ("too-fast",)

    def find(self, case: Case) -> Iterator[Finding]:
        limit = case.limits.characters_a_second
        if fast := [cue for cue in case.cues if reading_speed(cue) > limit]:
            excess = sum((reading_speed(cue) - limit) * max(1, times(cue)[1] - times(cue)[0]) for cue in fast)
            values: dict[str, str | int] = {
                "speed": ceil(max(map(reading_speed, fast))),
                "limit": f"{limit:g}",
                "excess": ceil(excess / 1000),
            }
            yield Finding("too-fast", values)
