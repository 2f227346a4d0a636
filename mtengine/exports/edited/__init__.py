"""Exports that come back from another tool."""

from mtengine.corpora import memories
from mtengine.exports.base import Edits
from mtengine.formats import zips


def read_edits(data: bytes, name: str) -> Edits | None:
    """None for a file that is neither XLIFF nor a side-by-side document. `name` is only for messages."""
    # Imported here, as they need lxml.
    if memories.format_of(data) == "xliff":
        from mtengine.exports.edited import xliff

        return xliff.read(data, name)
    if zips.kind_of(data) == "docx":
        from mtengine.exports.edited import table

        return table.read(data, name)
    return None
