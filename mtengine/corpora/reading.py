"""Pairs and sentences from corpus files."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from mtengine.corpora.table import find_table
from mtengine.errors import InputError
from mtengine.formats.decoding import decode, split_lines
from mtengine.formats.limits import MEGABYTE, check_size
from mtengine.pairs import Pair

MAX_CORPUS_BYTES = 500 * MEGABYTE
GZIP_MAGIC = b"\x1f\x8b"


def read_pairs(path: Path, source: str, target: str) -> Iterator[Pair]:
    """Every row that has both sides."""
    for doc, (source_text, target_text) in find_table(_lines(path), [source, target], path.name).rows():
        if source_text and target_text:
            yield Pair(source_text, target_text, doc)


def read_sentences(path: Path, language: str) -> Iterator[str]:
    """The lines of a text file, or one column of a corpus file."""
    lines = _lines(path)
    first = next(filter(str.strip, lines), "")
    if {".tsv", ".csv"} & set(map(str.lower, path.suffixes)) or "\t" in first.strip():
        texts = (text for _, (text,) in find_table(lines, [language], path.name).rows())
    else:
        texts = (line.strip() for line in lines)
    yield from filter(None, texts)


def _lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            unpacked = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
            data = unpacked.read(MAX_CORPUS_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path.name}: the gzip file is damaged or cut short. Copy it again.") from None
    except OSError as error:
        raise InputError(f"{path}: the file cannot be read ({error.strerror}).") from None
    check_size(len(data), MAX_CORPUS_BYTES, path.name)
    return split_lines(decode(data, path.name))
