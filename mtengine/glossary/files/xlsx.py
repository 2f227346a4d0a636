"""Excel workbooks. Every visible sheet that names both languages is read."""

import warnings
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from mtengine.errors import InputError
from mtengine.formats import zips
from mtengine.formats.limits import MEGABYTE, check_count
from mtengine.glossary.files import sheets
from mtengine.glossary.terms import MAX_TERMS, Term

MAX_UNPACKED_BYTES = 40 * MEGABYTE
MAX_COLUMNS = 100
EXCELS_LAST_ROW = 2**20
MAX_ROWS = 2 * MAX_TERMS
COLUMN_WIDTHS = {"A": 34, "B": 34, "C": 12, "D": 60}


def read(data: bytes, name: str, source: str, target: str) -> Iterator[tuple[str, Term]]:
    _check_container(data, name)
    found, refusals = [], []
    for title, lines in _lines_by_sheet(data, name).items():
        try:
            found.append(sheets.find(lines, f"{name}, sheet “{title}”", source, target))
        except InputError as refusal:
            refusals.append((len(lines), refusal))
    if not found:
        raise max(refusals, key=lambda each: each[0], default=(0, InputError(f"{name}: it has no sheet.")))[1]
    for sheet in found:
        yield from sheets.read(sheet)


def write(terms: Sequence[Term], source: str, target: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Glossary")
    sheet.freeze_panes = "A2"
    for column, width in COLUMN_WIDTHS.items():
        sheet.column_dimensions[column].width = width
    for row in sheets.rows_of(terms, source, target):
        cells = [WriteOnlyCell(sheet, text) for text in row]
        for cell in cells:
            # Text, though it may start with `=`, and still text after someone has edited it.
            cell.data_type, cell.number_format = "s", "@"
        sheet.append(cells)
    workbook.save(file := BytesIO())
    return file.getvalue()


def _check_container(data: bytes, name: str) -> None:
    """openpyxl would unpack any amount, and expand entities."""
    with zips.open_zip(data, name) as archive:
        parts = [member for member in archive.infolist() if "/media/" not in member.filename]
        if sum(member.file_size for member in parts) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{name}: it unpacks to more than the limit of {MAX_UNPACKED_BYTES / MEGABYTE:g} MB. "
                "Copy the terms into a workbook of their own."
            )
        for member in parts:
            if b"<!ENTITY" in zips.read_member(archive, member, MAX_UNPACKED_BYTES, name).replace(b"\0", b""):
                raise InputError(
                    f"{name}: the workbook declares XML entities. Save it again in a spreadsheet."
                )


def _lines_by_sheet(data: bytes, name: str) -> dict[str, list[str]]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return {
                each.title: _lines(each, name)
                for each in workbook.worksheets
                if each.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl lets out whatever its parsers raise.
        raise InputError(f"{name}: the workbook is damaged. Save it again in a spreadsheet.") from error


def _lines(sheet: Any, name: str) -> list[str]:
    """As quoted cells between tabs, one line for each row, so that errors give the row's number."""
    sheet.reset_dimensions()  # Some programs write a size that is too small.
    filled: dict[int, list[str]] = {}
    for number, row in enumerate(islice(sheet.iter_rows(values_only=True), EXCELS_LAST_ROW)):
        if any(cells := list(map(_text, row[:MAX_COLUMNS]))):
            filled[number] = cells
            check_count(len(filled), MAX_ROWS, "rows", name)
    width = max(map(len, filled.values()), default=0)
    lines = [""] * (max(filled, default=-1) + 1)
    for number, cells in filled.items():
        lines[number] = "\t".join(
            '"' + cell.replace('"', '""') + '"' for cell in cells + [""] * (width - len(cells))
        )
    return lines


def _text(value: object) -> str:
    # Excel writes a carriage return as `_x000D_`, and openpyxl leaves it so.
    return "" if value is None else " ".join(str(value).replace("_x000D_", "").splitlines())
