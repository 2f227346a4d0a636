"""How much of a line a text takes."""

import re
import unicodedata

from mtengine.text import GRAPHEME, length

# Latin letters and the usual punctuation, of which each character is one column.
NOT_PLAIN = re.compile(r"[^\x00-\u02ff\u1e00-\u1eff\u2010-\u2027\u202f]")
MAY_BE_WIDE = re.compile(r"[\u1100-\u115f\u2e80-\U0003ffff]")


def width(text: str) -> int:
    """The characters that a reader sees, with full-width ones counted twice."""
    if not NOT_PLAIN.search(text):
        return len(text)
    if not MAY_BE_WIDE.search(text):
        return length(text)
    return sum(1 + (unicodedata.east_asian_width(each[0]) in "WF") for each in GRAPHEME.findall(text))
