"""The rows of text on a PDF's page, and where they stand."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from itertools import pairwise
from typing import NamedTuple

from pypdfium2 import PdfTextPage, raw

from mtengine.formats.exponents import lowered, raised

# Where a line ends in a hyphen, PDFium puts U+FFFE in place of both the hyphen and the line end.
ROW = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f]")
WIDE = re.compile(r"[\U00010000-\U0010ffff]")
DIGIT = re.compile(r"[0-9−-](?<=\S.)")
CONSONANT = re.compile(
    "[" + "".join(f"{block + 0x15:c}-{block + 0x39:c}" for block in range(0x900, 0xD80, 0x80)) + "]"
)
"""The Indic scripts share one layout in Unicode."""


class Row(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    """Of the baseline, up from the foot of the page."""
    size: float
    font: str
    unmapped: bool
    doubled: int
    """How many of its syllables came out twice."""


def rows(page: PdfTextPage) -> list[Row]:
    return _merged(_rows(page))


def _rows(page: PdfTextPage) -> Iterator[Row]:
    text = page.get_text_range(errors="replace")
    letters = _Letters(page.raw, text)
    for found in ROW.finditer(text):
        yield letters.row(*found.span())


class _Letters:
    """How a page's letters are drawn. Asking is slow, so only a few in each row are asked about."""

    def __init__(self, page: object, text: str) -> None:
        self._page, self._text = page, text
        # PDFium counts in UTF-16, where a mathematical letter takes two.
        self._wide = [found.start() for found in WIDE.finditer(text)]
        self._x, self._y, self._font = c_double(), c_double(), create_string_buffer(128)

    def row(self, start: int, end: int) -> Row:
        middle = (start + end) // 2
        while self._text[middle].isspace():
            middle += 1
        index = self._index(middle)
        (first, y), (last, _) = self._origin(start), self._origin(end - 1)
        self._font.value = b""
        raw.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return Row(
            text=UNPRINTABLE.sub("\ufffd", self._with_exponents(start, end)).replace("\ufffe", "-"),
            left=min(first, last),
            right=max(first, last),
            y=y,
            size=raw.FPDFText_GetFontSize(self._page, index),
            font=self._font.value.decode("latin-1"),
            unmapped=raw.FPDFText_HasUnicodeMapError(self._page, index) == 1,
            doubled=self._doubled(start, end),
        )

    def _with_exponents(self, start: int, end: int) -> str:
        parts: list[str] = []
        base = done = start
        for digit in DIGIT.finditer(self._text, start, end):
            at = digit.start()
            # The second digit of an exponent has the same base as the first.
            base = base if parts and at == done else at - 1
            if base >= start and (shifted := self._shifted(at, base)) != digit[0]:
                parts += [self._text[done:at], shifted]
                done = at + 1
        return "".join([*parts, self._text[done:end]])

    def _shifted(self, at: int, base: int) -> str:
        digit, size = self._text[at], self._size(base)
        if size <= 0 or self._size(at) > 0.9 * size:
            return digit
        rise = (self._origin(at)[1] - self._origin(base)[1]) / size
        return raised(digit) if rise > 0.2 else lowered(digit) if rise < -0.05 else digit

    def _doubled(self, start: int, end: int) -> int:
        """PDFium repeats a syllable whose vowel sign was drawn apart, left of the letters before it."""
        places = [self._left(found.start()) for found in CONSONANT.finditer(self._text, start, end)]
        return sum(place < before - 1 for before, place in pairwise(places))

    def _index(self, at: int) -> int:
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, at + bisect_left(self._wide, at)))

    def _origin(self, at: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._page, self._index(at), self._x, self._y)
        return self._x.value, self._y.value

    def _left(self, at: int) -> float:
        raw.FPDFText_GetCharBox(self._page, self._index(at), self._x, self._y, self._y, self._y)
        return self._x.value

    def _size(self, at: int) -> float:
        return float(raw.FPDFText_GetFontSize(self._page, self._index(at)))


def _merged(rows: Iterator[Row]) -> list[Row]:
    """PDFium may start a new row at an exponent or an index."""
    merged: list[Row] = []
    for row in rows:
        last = merged[-1] if merged else None
        if last and row.left >= last.right and abs(row.y - last.y) < 0.6 * max(row.size, last.size):
            main = row if len(row.text) > len(last.text) else last
            merged[-1] = main._replace(text=f"{last.text} {row.text}", left=last.left, right=row.right)
        else:
            merged.append(row)
    return merged
