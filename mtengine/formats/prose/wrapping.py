"""Undoes hard wraps: tells a line that ran out of room from one that its author ended."""

import re
from itertools import pairwise

import regex

from mtengine.formats.prose import marks
from mtengine.formats.prose.hyphens import HYPHENS, SOFT_HYPHEN, Spelling
from mtengine.formats.prose.layout import Line, Paragraph, measure
from mtengine.segmentation.punctuation import has_stop

FULL = 0.75
"""The share of the measure that a line fills, at the least, when its letters happen to be wide."""
WRAPPED_MEASURES = range(25, 200)
# Word's own bullets are not text, so those in its PDFs are not either. The last are from symbol fonts.
BULLET = re.compile(r"[•◦▪▫●○■□‣⁃➢➤►✓\uf0b7\uf0a7\uf0d8\uf0fc\uf076] ?")
ITEM = re.compile(r"(?:[-*–]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]|\d{1,2}(?:\.\d{1,2})+) ")
HEADING = re.compile(r"#{1,6} ")
RULE = re.compile(r"\.|[-=_*~]{3,}")
"""Not text: a ruled line, or the dot that NPTEL's transcribers leave beside a slide."""
UNFINISHED = re.compile(
    r"(?:[,，、]|\w[-\u2010\u00ad]|\b(?:an?|the|of|to|and|or|by|with|from|for|in|as|at|is|are|was|our|called)"
    r"|\b(?:Dr|Prof|Fig)\.)$"
)
UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\u3000-\u303f\uff01-\uff5e]"
)


def unwrap(lines: list[Line]) -> list[Paragraph]:
    lines = [line for line in lines if line.text and not RULE.fullmatch(line.text)]
    wrap, spelling = _Wrap(lines), Spelling([line.text for line in lines])
    groups: list[list[Line]] = []
    for line in lines:
        if groups and wrap.continues(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_paragraph(group, spelling) for group in groups]


def runs_on(text: str, following: str) -> bool:
    """Whether the words alone show that one sentence goes from `text` into `following`."""
    return _is_unfinished(text) or (following[:1].islower() and not has_stop(text))


def _is_unfinished(text: str) -> bool:
    return bool(UNFINISHED.search(text, max(0, len(text) - 8)))


def join(lines: list[str], spelling: Spelling | None = None) -> str:
    lines = [line for line in lines if line]
    ended = [_ended(line, following, spelling) for line, following in pairwise(lines)]
    return "".join(ended + lines[-1:]).replace(SOFT_HYPHEN, "")


def _ended(line: str, following: str, spelling: Spelling | None) -> str:
    """The line, ready for the next to be put straight after it."""
    if line.endswith(HYPHENS) and line[-2:-1].strip(" -") and not following.startswith(("and ", "or ")):
        return line if spelling is None or spelling.keeps_hyphen(line, following) else line[:-1]
    unspaced = not line[-1].isascii() and UNSPACED.match(line[-1]) and UNSPACED.match(following)
    return line if unspaced or line[-1] == SOFT_HYPHEN else f"{line} "


def _paragraph(lines: list[Line], spelling: Spelling) -> Paragraph:
    text = join([line.text for line in lines], spelling)
    bullet = BULLET.match(text)
    return Paragraph(text[bullet.end() :] if bullet else text, apart=_is_item(lines[0]))


def _is_item(line: Line) -> bool:
    return line.apart or bool(BULLET.match(line.text) or ITEM.match(line.text) or HEADING.match(line.text))


class _Wrap:
    """How this document's lines were broken."""

    def __init__(self, lines: list[Line]) -> None:
        self._width = measure([len(line.text) for line in lines])
        full = [(line, following) for line, following in pairwise(lines) if self._fills(line, following)]
        cut = [after for line, after in full if _looks_cut(line, after)]
        # A Chinese or Japanese character is as wide as two letters.
        wide = any(UNSPACED.match(line.text) for line in cut[:3]) and self._width < WRAPPED_MEASURES.start
        self._is_wrapped = (
            self._width * (1 + wide) in WRAPPED_MEASURES and 4 * len(cut) >= len(full) and bool(cut)
        )
        # A blank line after every line, or a Word paragraph for each, says nothing about paragraphs.
        self._is_double_spaced = len(cut) > 2 and 2 * sum(line.gap for line in cut) > len(cut)

    def continues(self, paragraph: list[Line], line: Line) -> bool:
        last = paragraph[-1]
        if marks.is_left_open(" ".join([each.text for each in paragraph[-3:]])):
            return True
        if last.apart or line.apart:
            return last.apart and not line.gap and runs_on(last.text, line.text)
        if BULLET.match(line.text) or HEADING.match(line.text) or HEADING.match(last.text):
            return False
        ran_out = self._is_wrapped and not last.centred and self._fills(last, line)
        in_a_sentence = not has_stop(last.text)
        if ITEM.match(line.text):
            # A wrapped sentence may bring `- 1` or `3. So` to the start of a line.
            listing = line.gap or last.text.endswith(":") or _is_item(paragraph[0])
            return ran_out and in_a_sentence and not listing
        if line.gap:
            wraps = ran_out and in_a_sentence and (self._is_double_spaced or not line.text[0].isupper())
            return wraps or (line.text[0].islower() and _goes_on(paragraph, line, 6))
        return ran_out or _goes_on(paragraph, line, 3)

    def _fills(self, line: Line, following: Line) -> bool:
        """Whether the next word might not have fitted."""
        return len(line.text) + len(following.text[:20].partition(" ")[0]) >= FULL * self._width


def _looks_cut(line: Line, following: Line) -> bool:
    """A capital may be a name, if a long line leads straight to it and the sentence then ends."""
    is_name = len(line.text) >= 50 and not following.gap and has_stop(following.text)
    return not has_stop(line.text) and (is_name or not following.text[0].isupper())


def _goes_on(paragraph: list[Line], line: Line, least_words: int) -> bool:
    """A word or two on their own are a heading or an item, even if what follows has no capital."""
    last = paragraph[-1].text
    if not runs_on(last, line.text) or last.endswith(":"):
        return False
    if _is_unfinished(last):
        return True
    return len(paragraph) > 1 or (last.count(" ") >= least_words - 1 and not _is_item(paragraph[0]))
