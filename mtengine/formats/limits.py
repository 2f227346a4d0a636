"""How much a file may hold."""

from mtengine.errors import InputError

MEGABYTE = 1_000_000
MAX_UPLOAD_BYTES = 200 * MEGABYTE
"""Any one file. Pictures of slides make PDFs, DOCX files and ZIPs far larger than their text."""
MAX_FILE_BYTES = 20 * MEGABYTE
"""Subtitles and plain text."""
MAX_DOCUMENT_CHARACTERS = 5_000_000
MAX_DOCUMENT_LINES = 200_000
MAX_DOCX_XML_BYTES = 50 * MEGABYTE
MAX_PAGES = 2_000
MAX_CUES = 100_000
MAX_CUE_CHARACTERS = 20_000
MAX_ZIP_MEMBERS = 2_000
MAX_UNPACKED_BYTES = 500 * MEGABYTE


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(f"{name}: the file is over the limit of {limit / MEGABYTE:g} MB. Split it.")


def check_count(count: int, limit: int, things: str, name: str) -> None:
    if count > limit:
        raise InputError(f"{name}: the file is over the limit of {limit:,} {things}. Split it.")
