"""NPTEL's `(Refer Slide Time: 00:41)`, in the many ways that transcribers have typed it."""

import re
from typing import NamedTuple

TIME = r"\d{1,3}(?:\s?[:.;]\s?\d{1,3}){1,2}"
MARK = re.compile(
    rf"""
    (?:\*\*)?
    (?: (?P<open>[(\[]{{1,2}}\s?) | \b(?=(?-i:Refer\sSlide\sTime)) )
    ref{{1,2}}er (?:\s?to)? \s?
    (?P<slide>sl?ides?\s?)?
    (?: time | (?<!refer\s)(?=:?\s?\d+:\d\d) )  # “(refer slide 3.2)” is speech.
    \s? [:;.–-]{{0,2}} \s?
    (?: (?P<time>{TIME}) (?!\w*:|[a-z]\w?[)\]]) (?:\s?(?:to|-|–)\s?{TIME})? (?:\s?min\w*)? (?:\.?\s?[)\]])?
      | (?(open) [^()\[\]\s]{{0,10}}\s?[)\]] | (?!) )  # Between brackets, the time may be damaged.
    )
    (?:\*\*)?
    """,
    re.IGNORECASE | re.VERBOSE,
)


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


def is_broken_between(line: str, following: str) -> bool:
    tail = line[-40:]
    if not may_hold_mark(joined := f"{tail} {following[:40]}"):
        return False
    return any(found.start() < len(tail) < found.end() for found in MARK.finditer(joined))


def split(text: str) -> list[str | Mark]:
    """The text between marks, and the marks, in turn."""
    parts: list[str | Mark] = []
    start = 0
    for found in MARK.finditer(text) if may_hold_mark(text) else ():
        time = ":".join(re.findall(r"\d+", found["time"] or ""))
        parts += [text[start : found.start()], Mark(found[0], time, bool(found["slide"]))]
        start = found.end()
    return [*parts, text[start:]]
