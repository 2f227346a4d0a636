"""The rows of text on a PDF's pages, and where they stand. The only module that loads PDFium."""

import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from threading import Lock
from typing import NamedTuple

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, PdfTextPage, raw  # type: ignore[import-untyped]

from mtengine.errors import InputError
from mtengine.formats.limits import MAX_DOCUMENT_CHARACTERS, MAX_PAGES, check_count

# PDFium may not be called from two threads at once, even for different documents.
LOCK = Lock()
# Where a line ends in a hyphen, PDFium puts U+FFFE in place of both the hyphen and the line end.
ROW = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
UNMAPPED = re.compile(r"[\x00-\x08\x0b-\x1f]")
MARGIN = 0.075
"""The share of a page's height, at the top and at the bottom, where only headers and footers stand."""


class Row(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    """Of the baseline, up from the foot of the page."""
    size: float
    font: str
    unmapped: bool


class Sheet(NamedTuple):
    rows: list[Row]
    width: float
    is_picture: bool


def sheets(data: bytes, name: str) -> list[Sheet]:
    with LOCK:
        try:
            with closing(PdfDocument(data)) as document:
                return list(_sheets(document, name))
        except PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(f"{name}: the PDF is encrypted. Save a copy without a password.") from None
            raise InputError(f"{name}: the PDF is damaged or cut short. Copy or save it again.") from None


def _sheets(document: PdfDocument, name: str) -> Iterator[Sheet]:
    check_count(len(document), MAX_PAGES, "pages", name)
    characters = 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            check_count(characters, MAX_DOCUMENT_CHARACTERS, "characters", name)
            rows = _in_reading_order(_merged(_rows(text)), page.get_height())
            yield Sheet(rows, page.get_width(), len(rows) <= 3 and _has_picture(page))


def _has_picture(page: PdfPage) -> bool:
    return any(True for _ in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))


def _rows(page: PdfTextPage) -> Iterator[Row]:
    text = page.get_text_range(errors="replace")
    position = units = 0
    for found in ROW.finditer(text):
        first = units + _units(text[position : found.start()])
        position, units = found.end(), first + _units(found[0])
        ends = (raw.FPDFText_GetCharIndexFromTextIndex(page.raw, at) for at in (first, units - 1))
        yield _row(UNMAPPED.sub("\ufffd", found[0].replace("\ufffe", "-")), page.raw, *ends)


def _units(text: str) -> int:
    """PDFium counts in UTF-16, where a mathematical letter takes two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _row(text: str, page: object, first: int, last: int) -> Row:
    left, right, y, last_y = c_double(), c_double(), c_double(), c_double()
    raw.FPDFText_GetCharOrigin(page, first, left, y)
    raw.FPDFText_GetCharOrigin(page, last, right, last_y)
    font = create_string_buffer(128)
    middle = first + text.find(text[len(text) // 2 :].lstrip()[:1], len(text) // 2)
    raw.FPDFText_GetFontInfo(page, middle, font, len(font), None)
    unmapped = raw.FPDFText_HasUnicodeMapError(page, middle) == 1
    size = raw.FPDFText_GetFontSize(page, middle)
    ends = sorted((left.value, right.value))
    return Row(text, ends[0], ends[1], y.value, size, font.value.decode("latin-1"), unmapped)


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


def _in_reading_order(rows: list[Row], height: float) -> list[Row]:
    """Rows stay in the order of the file, which follows columns. But Word writes the footer first."""
    return sorted(rows, key=lambda row: (row.y < height * MARGIN) - (row.y > height * (1 - MARGIN)))
