"""The lines above a transcript that name its course, lecturer, institute and title."""

import re
from itertools import pairwise, takewhile

from mtengine.formats.prose import marks
from mtengine.formats.prose.layout import Line
from mtengine.segmentation.punctuation import has_stop

MAX_LINES = 12
MAX_LINE_CHARACTERS = 150
MAX_PLAIN_WORDS = 5
CREDIT = re.compile(
    r"(?:prof|professor|dr|dept)\b(?!.*: )"
    r"|(?!welcome).*\b(?:department|institute|university|school of|college|iit|iisc)\b"
    r"|प्रो|डॉ|.*(?:विभाग|संस्थान)",
    re.IGNORECASE,
)
NUMBERING = re.compile(r"(?:lecture|module|week|unit|chapter|part)\b[^a-z]*(?:no\b|number\b)?[^a-z]*\d", re.I)
TIME = re.compile(r"\d:\d\d")


def split_title_block(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The title block, if there is one, and the rest. A heading alone is text, to be translated."""
    top = [line for line, _ in takewhile(_could_be_title, pairwise(lines[: MAX_LINES + 1]))]
    size = _size(top)
    return [line.text for line in top[:size]], lines[size:]


def is_credit(text: str) -> bool:
    """Names a lecturer or an institution, and says nothing about them."""
    if len(text) > MAX_LINE_CHARACTERS or not CREDIT.match(text):
        return False
    return sum(len(word) > 3 and word.islower() for word in text.split()) < 2


def _could_be_title(pair: tuple[Line, Line]) -> bool:
    line, following = pair
    if len(line.text) > MAX_LINE_CHARACTERS or marks.holds_mark(line.text) or TIME.search(line.text):
        return False
    runs_on = following.text[:1].islower() and not following.gap and not following.centred
    if line.centred and not runs_on:
        return not line.text.endswith(".") or _is_label(line.text[:-1])
    is_sentence = has_stop(line.text) and _plain_words(line.text) > 0
    return _is_label(line.text) and not runs_on and not is_sentence and not _is_exclamation(line.text)


def _is_label(text: str) -> bool:
    return _plain_words(text) <= MAX_PLAIN_WORDS or (len(text) < 60 and not has_stop(text))


def _plain_words(text: str) -> int:
    """Those that a title would give a capital."""
    return sum(len(word) > 3 and word[0].isalpha() and not word[0].isupper() for word in text.split())


def _is_exclamation(text: str) -> bool:
    """`Hello!` and `So, hi all.` have no plain word, yet are spoken."""
    return has_stop(text) and not CREDIT.match(text) and not NUMBERING.match(text)


def _size(top: list[Line]) -> int:
    centred = [at for at, line in enumerate(top, 1) if line.centred]
    credits = [at for at, line in enumerate(top, 1) if is_credit(line.text)]
    if len(centred) > 1:
        return max(centred + credits)
    if not credits or len(top) < 2:
        return 0
    # The lecture's own title comes last, and may take more than one line.
    size = 1 + max(credits + [at for at, line in enumerate(top, 1) if NUMBERING.match(line.text)])
    while size < len(top) and not top[size].gap:
        size += 1
    return min(size, len(top))
