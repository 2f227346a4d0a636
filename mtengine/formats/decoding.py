"""Bytes to lines of text, for every reader."""

import re

from mtengine.errors import InputError

# Left to choose among all code pages, the detector reads a short French file as Czech or Korean.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# `str.splitlines` would also split at form feeds and U+2028. CR CR LF is CRLF converted twice.
LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
# Terminal colours, control characters, and the byte order mark at each joint of files joined end to end.
NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\ufeff]")


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(f"{name}: this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match)


def split_lines(text: str) -> list[str]:
    lines = LINE_END.split(NOT_TEXT.sub("", text))
    return lines if lines[-1] else lines[:-1]
