"""Our side-by-side table, as a word processor saved it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml.etree import _Element as Element

from mtengine.errors import InputError
from mtengine.exports.base import EditedRow, Edits
from mtengine.exports.edited.keys import key_in, target_of
from mtengine.exports.escaping import restore_controls
from mtengine.exports.side_by_side import KEY_HEADING, SOURCE_HEADING, TARGET_HEADING
from mtengine.formats.docx import W, body, paragraph_text

LANGUAGE_HEADING = re.compile(rf"({SOURCE_HEADING}|{TARGET_HEADING}) [^\[\]]*\[([\w-]+)\]")
# Content controls and custom markup wrap rows, cells and paragraphs without showing.
WRAPPERS = (f"{W}sdt", f"{W}sdtContent", f"{W}customXml")
# LibreOffice saves these characters as elements. Read as a plain hyphen or as nothing, they would be an edit.
HYPHENS = {f"{W}noBreakHyphen": "\u2011", f"{W}softHyphen": "\u00ad"}


@dataclass(frozen=True, slots=True)
class Columns:
    """Where things are, once a reviewer has added or moved columns."""

    count: int = 3
    key: int = 0
    source: int = 1
    target: int = 2
    language: str | None = None


def read(data: bytes, name: str) -> Edits | None:
    columns, rows, is_ours = Columns(), list[EditedRow](), False
    # A table that was split in two goes on under the first one's header.
    for table in _children(body(data, name), "tbl"):
        for cells in _rows(table):
            header = _header(cells, name)
            columns, is_ours = header or columns, is_ours or header is not None
            if not header:
                rows.append(_row(cells, columns))
    if any(row.key for row in rows) or (is_ours and not rows):
        return Edits(columns.language, tuple(row for row in rows if row.key or row.text.strip()))
    if is_ours:
        raise InputError(
            f"{name}: no row of the table has its key. Copy the translations into a new side-by-side export."
        )
    return None


def _header(cells: list[str], name: str) -> Columns | None:
    texts = [cell.strip() for cell in cells]
    matches = map(LANGUAGE_HEADING.fullmatch, texts)
    headings = {found[1]: (at, found[2]) for at, found in enumerate(matches) if found}
    if not headings or any(map(key_in, texts)):
        return None
    if TARGET_HEADING not in headings:
        raise InputError(
            f"{name}: no column of the table is headed “{TARGET_HEADING} …”. "
            "Restore the column or its heading."
        )
    target, tag = headings[TARGET_HEADING]
    source, _ = headings.get(SOURCE_HEADING, (target - 1, ""))
    key = texts.index(KEY_HEADING) if KEY_HEADING in texts else 0
    return Columns(len(cells), key, source, target, target_of(tag, name))


def _row(cells: list[str], columns: Columns) -> EditedRow:
    if len(cells) != columns.count:
        # Cells were merged or split, so there is no telling which one is the translation.
        return EditedRow("", "", "\n".join(filter(None, cells)), None)
    source = "" if columns.source == columns.key else cells[columns.source]
    return EditedRow(key_in(cells[columns.key]), source, cells[columns.target], None)


def _rows(table: Element) -> Iterator[list[str]]:
    for row in _children(table, "tr"):
        if row.find(f"{W}trPr/{W}del") is None:
            yield [_cell_text(cell) for cell in _children(row, "tc")]


def _cell_text(cell: Element) -> str:
    """Paragraphs become lines. Empty ones are a stray Enter."""
    for hyphen in list(cell.iter(*HYPHENS)):
        hyphen.tag, hyphen.text = f"{W}t", HYPHENS[str(hyphen.tag)]
    lines = [""]
    for paragraph in _paragraphs(cell):
        lines[-1] += paragraph_text(paragraph)
        # Deleting a paragraph's end, with changes tracked, joins it to the next.
        if paragraph.find(f"{W}pPr/{W}rPr/{W}del") is None:
            lines.append("")
    return restore_controls("\n".join(filter(None, lines)))


def _paragraphs(cell: Element) -> Iterator[Element]:
    """Also those of a table pasted into the cell, but not those of a text box."""
    return (each for each in cell.iter(f"{W}p") if next(each.iterancestors(f"{W}p"), None) is None)


def _children(parent: Element, tag: str) -> Iterator[Element]:
    for child in parent.iterchildren(W + tag, *WRAPPERS):
        if child.tag in WRAPPERS:
            yield from _children(child, tag)
        else:
            yield child
