"""Which limits cues break."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mtengine.cues import Cue
from mtengine.recueing.limits import Limits
from mtengine.recueing.timeline import times
from mtengine.recueing.width import width


def faults(cues: Iterable[Cue], limits: Limits) -> Counter[str]:
    """How many cues are past each limit, by the name of its field in `Limits`."""
    return Counter(fault for cue in cues for fault in _faults(cue, limits))


def reading_speed(cue: Cue) -> float:
    """In characters a second."""
    start, end = times(cue)
    return sum(map(width, cue.text.split("\n"))) * 1000 / max(1, end - start)


def _faults(cue: Cue, limits: Limits) -> Iterator[str]:
    widths = [width(line) for line in cue.text.split("\n")]
    start, end = times(cue)
    broken = {
        "line_length": max(widths) > limits.line_length,
        "lines": len(widths) > limits.lines,
        "min_ms": end - start < limits.min_ms,
        "max_ms": end - start > limits.max_ms,
        "characters_a_second": reading_speed(cue) > limits.characters_a_second,
    }
    return (name for name, is_broken in broken.items() if is_broken)
