"""Lines as a page shows them, and paragraphs as their author meant them."""

import re
from collections import Counter
from typing import NamedTuple

LINES_AT_A_MARGIN = 4
SPACES = re.compile(r"[ \t]{2,}|\t")
INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufeff\ufffe\uffff]")


class Line(NamedTuple):
    text: str
    gap: bool = False
    """Has space above it."""
    centred: bool = False
    apart: bool = False
    """The file itself says that this is a heading, a list item or a table cell."""

    @classmethod
    def of(cls, text: str, *, gap: bool, centred: bool = False, apart: bool = False) -> "Line":
        if "  " in text or not text.isprintable():
            text = SPACES.sub(" ", INVISIBLE.sub("", text))
        return cls(text.strip(), gap, centred, apart)


Page = list[Line]


class Paragraph(NamedTuple):
    text: str
    apart: bool = False
    """No sentence reaches into it or out of it."""
    stamp: str = ""
    """The time that a pasted transcript shows before it."""
    speaker: str = ""


def measure(widths: list[int]) -> int:
    """The width of a full line: of one line in ten, so that the odd URL does not count."""
    ordered = sorted(filter(None, widths))
    return ordered[len(ordered) * 9 // 10] if ordered else 0


def margins(lefts: list[int]) -> set[int]:
    """Where many lines start. Lines that start there are not centred, however far in it is."""
    return {left for left, count in Counter(lefts).items() if count >= LINES_AT_A_MARGIN}


def quoted(texts: list[str]) -> str:
    """A few examples, for a remark."""
    shown = ", ".join(f"“{text[:80]}”" for text in texts[:3])
    return f"{shown} and {len(texts) - 3:,} more" if texts[3:] else shown
