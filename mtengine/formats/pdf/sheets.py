"""Opens a PDF with PDFium, which is slow to load and so is imported only when one comes."""

from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import NamedTuple

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from mtengine.errors import InputError
from mtengine.formats.limits import MAX_DOCUMENT_CHARACTERS, MAX_PAGES, check_count
from mtengine.formats.pdf.rows import Row, rows

# PDFium may not be called from two threads at once, even for different documents.
LOCK = Lock()
MARGIN = 0.075
"""The share of a page's height, at the top and at the bottom, where only headers and footers stand."""


class Sheet(NamedTuple):
    rows: list[Row]
    width: float
    is_picture: bool


def read_sheets(data: bytes, name: str) -> list[Sheet]:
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
            found = _in_reading_order(rows(text), page.get_height())
            yield Sheet(found, page.get_width(), len(found) <= 3 and _has_picture(page))


def _has_picture(page: PdfPage) -> bool:
    return any(True for _ in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))


def _in_reading_order(rows: list[Row], height: float) -> list[Row]:
    """Rows stay in the order of the file, which follows columns. But Word writes the footer first."""
    return sorted(rows, key=lambda row: (row.y < height * MARGIN) - (row.y > height * (1 - MARGIN)))
