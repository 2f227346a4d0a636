"""Glossaries as CSV, XLSX and TBX files."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mtengine.errors import InputError
from mtengine.formats import foreign, zips
from mtengine.formats.decoding import decode, split_lines
from mtengine.formats.limits import MEGABYTE, check_count, check_size
from mtengine.formats.pdf import is_pdf
from mtengine.glossary.files import sheets, tbx, xlsx
from mtengine.glossary.terms import MAX_TERMS, Term

MAX_FILE_BYTES = 20 * MEGABYTE


class Format(NamedTuple):
    media_type: str
    write: Callable[[Sequence[Term], str, str], bytes]


FORMATS = {
    "csv": Format("text/csv", sheets.write),
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", xlsx.write),
    "tbx": Format("application/x-tbx", tbx.write),
}


def read(data: bytes, name: str, source: str, target: str) -> list[tuple[str, Term]]:
    """Each term and where it stands, whatever the file is called. A term may lack one side."""
    check_size(len(data), MAX_FILE_BYTES, name)
    terms = list(islice(_terms(data, name, source, target), MAX_TERMS + 1))
    check_count(len(terms), MAX_TERMS, "terms", name)
    return [(where, term.tidied()) for where, term in terms]


def _terms(data: bytes, name: str, source: str, target: str) -> Iterator[tuple[str, Term]]:
    if zips.kind_of(data) == "xlsx":
        return xlsx.read(data, name, source, target)
    if zips.is_zip(data) or is_pdf(data) or data.startswith(foreign.OLE):
        raise InputError(
            f"{name}: this is not a CSV, XLSX or TBX file, or it is damaged or has a password. "
            "Open it in a spreadsheet, and save it as XLSX."
        )
    if tbx.recognises(data):
        return tbx.read(data, name, source, target)
    return sheets.read(sheets.find(split_lines(decode(data, name)), name, source, target))
