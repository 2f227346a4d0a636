"""People's text in files that cannot hold every character."""

import re
from html import escape

from mtengine.corpora.writing import NOT_IN_XML

# A line break at the very start would be taken for a pretty-printer's.
CONTROL = re.compile(r"[\x01-\x08\x0b-\x1f]|\A\n")
# Unicode has a picture of each control character. The word joiner tells ours from one that someone typed.
FIRST_PICTURE = 0x2400
PICTURED = re.compile(r"\u2060([\u2401-\u2408\u240a-\u241f])")


def printable(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)


def in_xml(text: str) -> str:
    """For an element or a quoted attribute."""
    return escape(printable(text))


def picture_controls(text: str) -> str:
    """For a file that comes back, where a character lost on the way would look like an edit."""
    return CONTROL.sub(lambda control: f"\u2060{chr(FIRST_PICTURE + ord(control[0]))}", text)


def restore_controls(text: str) -> str:
    return PICTURED.sub(lambda picture: chr(ord(picture[1]) - FIRST_PICTURE), text)
