"""A glossary as a table: a column for each language, and perhaps one for the kind and some for notes."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO

from mtengine.corpora.table import MAX_TITLE_ROWS, Table, find_table
from mtengine.errors import InputError
from mtengine.glossary.files import remarks
from mtengine.glossary.terms import Kind, Term
from mtengine.text import comparable

KIND_HEADINGS = ("kind", "status", "type")
NOTE_HEADING = re.compile(r"(?:note|comment|remark|definition|description|context|usage)s?")
KINDS = {
    **dict.fromkeys(("preferred", "approved", "admitted", "allowed"), Kind.PREFERRED),
    **dict.fromkeys(("forbidden", "deprecated", "banned", "rejected", "avoid", "do not use"), Kind.FORBIDDEN),
    **dict.fromkeys(("keep", "keep in english", "do not translate", "dnt", "untranslatable"), Kind.KEEP),
}
CELL = re.compile(r'[^\t;,|"]+')
FILLER = re.compile(r"\b(?:terms?|words?|translations?|equivalents?|text|in)\b|[:*]", re.IGNORECASE)
FAILED_FORMULA = re.compile(r"^#(?:N/A|NAME\?|REF!|VALUE!|ERROR!)$")
FORMULA_SIGNS = tuple("=+-@")


class Sheet(Table):
    def numbered_rows(self) -> Iterator[tuple[int, list[str]]]:
        """Unlike a corpus's, a row may stop short: few terms have a note."""
        for number, cells in self._cells():
            if any(cells) and cells != self.header:
                yield number, self._fitted(cells + [""] * (len(self.header) - len(cells)), number)


def find(lines: list[str], name: str, source: str, target: str) -> Sheet:
    try:
        table = find_table(lines, [source, target], name)
    except InputError:
        with suppress(InputError):
            table = find_table(_with_plain_headings(lines, source, target), [source, target], name)
            return Sheet(name, lines, table.header_line, table.header, table.delimiter, table.columns)
        raise
    return Sheet(name, lines, table.header_line, table.header, table.delimiter, table.columns)


def read(sheet: Sheet) -> Iterator[tuple[str, Term]]:
    headings = [cell.casefold() for cell in sheet.header]
    notes = [column for column, heading in enumerate(headings) if NOTE_HEADING.fullmatch(heading)]
    rows = list(sheet.numbered_rows())
    kinds = _kind_column(headings, rows)
    for number, cells in rows:
        where = f"{sheet.name}, line {number}"
        source, target = (FAILED_FORMULA.sub("", cells[column]) for column in sheet.columns)
        note = " · ".join(filter(None, (cells[column] for column in notes)))
        if kinds is not None and cells[kinds]:
            yield where, Term(source, target, _kind(cells[kinds], where), note)
        elif source or target:
            yield from ((where, term) for term in remarks.terms_in(source, target, note))


def rows_of(terms: Sequence[Term], source: str, target: str) -> Iterator[tuple[str, ...]]:
    yield source, target, "kind", "note"
    yield from ((term.source, term.target, term.kind.value, term.note) for term in terms)


def write(terms: Sequence[Term], source: str, target: str) -> bytes:
    """A leading space keeps a cell from being a formula, and the byte order mark tells Excel the encoding."""
    file = StringIO()
    # Unquoted, a semicolon would start a new cell in a spreadsheet that is set up for France.
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(
        [f" {cell}" if cell.startswith(FORMULA_SIGNS) else cell for cell in row]
        for row in rows_of(terms, source, target)
    )
    return file.getvalue().encode("utf-8-sig")


def _with_plain_headings(lines: list[str], source: str, target: str) -> list[str]:
    """The top of the file, with `Hindi` for `Hindi term`, and tags for `Source` and `Translation`."""
    tags = {"source": source, "term": source, "target": target, "translation": target}

    def plain(cell: re.Match[str]) -> str:
        heading = FILLER.sub("", cell[0]).strip() or cell[0].strip()
        return tags.get(heading.casefold(), heading)

    return [CELL.sub(plain, line[:10_000]) for line in lines[: 3 * MAX_TITLE_ROWS]]


def _kind_column(headings: list[str], rows: list[tuple[int, list[str]]]) -> int | None:
    """A column called `Type` may as well hold parts of speech."""
    for column in (headings.index(heading) for heading in KIND_HEADINGS if heading in headings):
        if headings[column] == "kind" or any(comparable(cells[column]) in KINDS for _, cells in rows):
            return column
    return None


def _kind(cell: str, where: str) -> Kind:
    if comparable(cell) not in KINDS:
        raise InputError(f"{where}: “{cell[:40]}” is not a kind of term. Write preferred, forbidden or keep.")
    return KINDS[comparable(cell)]
