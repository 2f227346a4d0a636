"""Times, as loosely as people write them and as strictly as players want them."""

import re
from dataclasses import dataclass

from mtengine.cues import Cue
from mtengine.errors import InputError

# Hours or a fraction must be there: a bare `10:30` is more likely something that the lecturer said.
TIME = r"(?:\d{1,3}:\d{1,2}:\d{1,2}(?:[.,:]\d{1,9})?|\d{1,3}:\d{1,2}[.,]\d{1,9})"
PARTS = re.compile(r"(?:(\d+):)?(\d+):(\d+)(?:[.,:](\d+))?")


@dataclass(frozen=True, slots=True)
class TimingSyntax:
    """How a format writes the line that opens a cue."""

    valid: re.Pattern[str]
    """Has the groups `start`, `end` and `settings`."""
    attempted: re.Pattern[str]
    """Also matches a damaged line, which must be reported and not taken for text."""
    example: str


ARROW = r"\s*(?:[-–—]{1,3} ?>|→)\s*"
ARROW_TIMING = TimingSyntax(
    valid=re.compile(rf"(?P<start>{TIME}){ARROW}(?P<end>{TIME})(?P<settings>\s.*|)"),
    attempted=re.compile(
        rf"-?{TIME}(?:{ARROW}|\s[-\s]*{TIME}$)|[\w:.,-]{{0,20}}{ARROW}-?{TIME}|\d+:\d+:\S{{0,12}}{ARROW}"
    ),
    example="00:01:02,500 --> 00:01:05,000",
)


def parse(time: str) -> int:
    """Milliseconds. Raises ValueError with a cause that a user can read."""
    parts = PARTS.fullmatch(time)
    if not parts or int(parts[3]) > 59 or (parts[1] and int(parts[2]) > 59):
        raise ValueError(f"{time} is not a time: minutes and seconds go up to 59.")
    hours, minutes, seconds, fraction = parts.groups("0")
    return ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction[:3].ljust(3, "0"))


def clock(ms: int, decimal: str = ".", hour_digits: int = 2) -> str:
    hours, minutes, seconds = ms // 3_600_000, ms // 60_000 % 60, ms // 1000 % 60
    return f"{hours:0{hour_digits}}:{minutes:02}:{seconds:02}{decimal}{ms % 1000:03}"


def brief(ms: int) -> str:
    return clock(ms).removesuffix(".000")


def timing_line(cue: Cue, between: str, decimal: str, hour_digits: int = 2) -> str:
    if cue.start_ms is None or cue.end_ms is None:
        raise InputError("This transcript has no times, so subtitles cannot be made from it.")
    return between.join(clock(ms, decimal, hour_digits) for ms in (cue.start_ms, cue.end_ms))
