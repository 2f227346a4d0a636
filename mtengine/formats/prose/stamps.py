"""Transcripts copied from YouTube or a meeting tool, with a bare time before each bit of text."""

import re
from itertools import pairwise

from mtengine.formats.prose.layout import Line, Paragraph
from mtengine.formats.prose.marks import Mark
from mtengine.formats.prose.wrapping import join

TIME = r"(?P<time>\d{1,3}:\d\d(?::\d\d)?)(?:[.,]\d{1,3})?"
NAME = r"(?P<speaker>[^\W\d_a-z][\w.'’-]*,?(?: [^\W_a-z][\w.'’-]*,?){0,3})"
# Each with the least number of such lines, and the most lines to one, that make it more than chance.
STYLES = [
    (re.compile(rf"(?P<open>[(\[])?{TIME}(?(open)[)\]])$"), 2, 40),
    (re.compile(rf"[(\[]{TIME}[)\]]:? ?(?P<text>.*)"), 2, 40),
    (re.compile(rf"{NAME} [(\[]?{TIME}[)\]]?:?$"), 2, 12),
    (re.compile(rf"{TIME}(?: [-–])? (?P<text>.+)"), 3, 2),
]
# A timetable has times of day, whereas a recording starts near zero.
LATEST_START_MS = 5 * 60_000


def paragraphs(lines: list[Line]) -> list[Paragraph]:
    """One for each time, or none if the text is not of this kind."""
    timed = [(index, line.text) for index, line in enumerate(lines) if ":" in line.text[:60]]
    for style, at_least, lines_each in STYLES:
        stamps = {index: found for index, text in timed if (found := style.match(text))}
        is_usual = len(stamps) >= max(at_least, len(lines) / lines_each) or list(stamps) == [0]
        if is_usual and _run_like_a_recording(list(stamps.values())):
            return _between(lines, stamps)
    return []


def _run_like_a_recording(stamps: list[re.Match[str]]) -> bool:
    times = [Mark("", stamp["time"]).ms or 0 for stamp in stamps]
    if times[0] > LATEST_START_MS and (len(times) == 1 or stamps[0].groupdict().get("text")):
        return stamps[0][0].startswith(("[", "("))
    return 2 * sum(time < later for time, later in pairwise(times)) >= len(times) - 1


def _between(lines: list[Line], stamps: dict[int, re.Match[str]]) -> list[Paragraph]:
    starts = list(stamps)
    found = [Paragraph(line.text, apart=True) for line in lines[: starts[0]]]
    for start, end in pairwise([*starts, len(lines)]):
        stamp = stamps[start].groupdict()
        text = join([stamp.get("text", ""), *(line.text for line in lines[start + 1 : end])])
        found.append(Paragraph(text, stamp=stamp["time"], speaker=stamp.get("speaker", "")))
    return found
