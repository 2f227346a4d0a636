"""PDFs that have text in them."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from mtengine.cues import Transcript
from mtengine.errors import InputError
from mtengine.formats import prose
from mtengine.formats.base import Source
from mtengine.formats.prose import garbling
from mtengine.formats.prose.layout import Line, Page, margins
from mtengine.formats.prose.pages import join_pages
from mtengine.formats.subtitles import subtitle_format

if TYPE_CHECKING:
    from mtengine.formats.pdf.rows import Row
    from mtengine.formats.pdf.sheets import Sheet

# Readers allow anything before the header, and some mail and web servers put something there.
HEADER = re.compile(rb"\s*%PDF-|.{1,1024}%PDF-\d\.\d\s+(?:%|\d+ \d+ obj)", re.DOTALL)
PARAGRAPH_STEP = 1.25
"""How much further apart than lines two paragraphs are, at the least."""


def is_pdf(data: bytes) -> bool:
    return bool(HEADER.match(data))


class Pdf:
    id = "pdf"
    label = "PDF"
    extension = ".pdf"
    media_type = "application/pdf"

    def read(self, source: Source) -> Transcript:
        from mtengine.formats.pdf.sheets import read_sheets

        sheets = read_sheets(source.data, source.name)
        rows = [row for sheet in sheets for row in sheet.rows]
        _refuse_bad_fonts(rows, source.name)
        _refuse_subtitles(rows, source.name)
        remarks = garbling.check_extracted(
            "\n".join(row.text for row in rows), sum(row.doubled for row in rows), source.name
        )
        step = _line_step(sheets)
        # An empty last page lets a PDF of one page lose its page number too.
        pages = [*(_page(sheet, step) for sheet in sheets), []]
        _refuse_scan(sheets, pages, source.name)
        return prose.transcript(self.id, pages, source.name, [*remarks, *_about_pictures(sheets)])


def _line_step(sheets: list["Sheet"]) -> float:
    """From one line of a paragraph to the next."""
    steps = sorted(
        above.y - row.y for sheet in sheets for above, row in pairwise(sheet.rows) if above.y > row.y
    )
    return steps[len(steps) // 4] if steps else 0


def _page(sheet: "Sheet", step: float) -> Page:
    lefts = [round(row.left) for row in sheet.rows]
    edge, shared = min(lefts, default=0), margins(lefts)
    return [
        Line.of(
            row.text,
            gap=_is_set_off(row, above, step),
            centred=round(row.left) not in shared and _is_centred(row, edge, sheet.width),
        )
        for above, row in pairwise(sheet.rows[:1] + sheet.rows)
    ]


def _is_set_off(row: "Row", above: "Row", step: float) -> bool:
    return above.y - row.y > PARAGRAPH_STEP * step or abs(above.size - row.size) > 0.15 * row.size


def _is_centred(row: "Row", margin: float, width: float) -> bool:
    return row.left - margin > width / 12 and abs(row.left + row.right - width) < width / 12


def _refuse_bad_fonts(rows: list["Row"], name: str) -> None:
    """A formula or a logo in such a font is no reason to refuse the rest."""
    legacy = [row.font for row in rows if garbling.LEGACY_FONT.search(row.font)]
    if len(legacy) > len(rows) / 5:
        raise garbling.legacy_font_error(legacy[0].rpartition("+")[2], name)
    if sum(row.unmapped for row in rows) > len(rows) / 3:
        raise garbling.unmapped_error(name)


def _refuse_subtitles(rows: list["Row"], name: str) -> None:
    """Their times would be read as prose, and page numbers cannot be told from cue numbers."""
    if plugin := subtitle_format([row.text for row in rows[:10]]):
        raise InputError(f"{name}: the PDF is a printout of {plugin.label} subtitles. Bring the file itself.")


def _refuse_scan(sheets: list["Sheet"], pages: list[Page], name: str) -> None:
    """Scanners add a line of their own to each page, which goes the way of running headers."""
    if max(map(len, pages)) > 3 or join_pages(pages)[0]:
        return
    cause = "is scanned: its pages are pictures, with no text" if any(s.is_picture for s in sheets) else ""
    raise InputError(f"{name}: the PDF {cause or 'has no text: it is blank, or scanned'}. {garbling.ADVICE}")


def _about_pictures(sheets: list["Sheet"]) -> list[str]:
    numbers = [str(number) for number, sheet in enumerate(sheets, 1) if sheet.is_picture and not sheet.rows]
    listed = ", ".join(numbers[:10]) + (" and more" if numbers[10:] else "")
    return [f"Pages that are only a picture, such as a slide or a scan, were skipped: {listed}."] * bool(
        numbers
    )
