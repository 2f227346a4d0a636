"""NPTEL's `(Refer Slide Time: 00:41)`, in the many ways that transcribers have typed it."""

import re
from typing import NamedTuple

TIME = r"\d{1,3}(?:\s?[:.;]\s?\d{1,3}){1,2}"
MARK = re.compile(
    rf"""
    (?:\*\*)?
    (?: (?P<open>[(\[]{{1,2}}\s{{0,3}}+) | \b(?=(?-i:Refer\sSlide\sTime)) )
    ref{{1,2}}er (?:\s{{0,3}}+to)? \s{{0,3}}+
    (?P<slide>sl?ides?\s{{0,3}}+)?
    (?: time | (?<!refer\s)(?=:?\s{{0,3}}+\d+:\d\d) )  # “(refer slide 3.2)” is speech.
    \s{{0,3}}+ [:;.–-]{{0,2}} \s{{0,3}}+
    (?: (?P<time>{TIME}) (?!\w*:|[a-z]\w?[)\]])
        (?:\s{{0,3}}+(?:to|-|–)\s{{0,3}}+{TIME})? (?:\s{{0,3}}+min\w*)? (?:\.?\s{{0,3}}+[)\]])?
      | (?(open) [^()\[\]\s]{{0,10}}\s{{0,3}}+[)\]] | (?!) )  # Between brackets, the time may be damaged.
    )
    (?:\*\*)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
OPEN_MARK = re.compile(r"[(\[] ?refer(?: to)?(?: slide)?(?: time)? ?:?(?: ?\d+:)*$", re.IGNORECASE)


class Mark(NamedTuple):
    written: str
    time: str
    """Empty if it cannot be read."""
    is_slide: bool = False
    """`(Refer Time: …)` stands for words that were not heard, and only tells the time."""

    @property
    def ms(self) -> int | None:
        if not self.time:
            return None
        first, *rest = map(int, self.time.split(":"))
        if max(rest) > 59:
            return None
        for part in rest:
            first = first * 60 + part
        return first * 1000


def may_hold_mark(text: str) -> bool:
    """Far quicker than the pattern."""
    return "fer" in text.lower()


def holds_mark(text: str) -> bool:
    return may_hold_mark(text) and bool(MARK.search(text))


def is_left_open(text: str) -> bool:
    """Whether a mark is broken at the end of `text`."""
    return may_hold_mark(text[-30:]) and bool(OPEN_MARK.search(text[-30:]))


def split(text: str) -> list[str | Mark]:
    """The text between marks, and the marks, in turn."""
    parts: list[str | Mark] = []
    start = 0
    for found in MARK.finditer(text) if may_hold_mark(text) else ():
        time = ":".join(re.findall(r"\d+", found["time"] or ""))
        parts += [text[start : found.start()], Mark(found[0], time, bool(found["slide"]))]
        start = found.end()
    return [*parts, text[start:]]
