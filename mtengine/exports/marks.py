"""How a document shows what is not yet a confirmed translation."""

from collections import Counter
from enum import Enum

from mtengine import languages
from mtengine.exports.base import Row, Status, TranslatedLecture

RIGHT_TO_LEFT_MARK = "\u200f"


class Mark(Enum):
    DRAFT = "draft"
    UNCONFIRMED = "unconfirmed"
    GAP = "not translated"


MARKS = {Status.DRAFT: Mark.DRAFT, Status.UNCONFIRMED: Mark.UNCONFIRMED}
COUNTED_AS = {
    Mark.DRAFT: ("is a machine draft", "are machine drafts"),
    Mark.UNCONFIRMED: ("is unconfirmed", "are unconfirmed"),
    Mark.GAP: ("is not translated", "are not translated"),
}


def mark_of(row: Row) -> Mark | None:
    """None for a confirmed translation."""
    return MARKS.get(row.status) if row.text.strip() else Mark.GAP


def marked(row: Row, language: str) -> str:
    """In words, which survive copying and black-and-white printing as colour does not."""
    mark = mark_of(row)
    if mark is None:
        return row.text.strip()
    # Without the mark, a Latin word that opens an Urdu sentence would run on from the label.
    colon = f":{RIGHT_TO_LEFT_MARK}" if languages.direction(language) == "rtl" else ":"
    return f"[{mark.value}]" if mark is Mark.GAP else f"[{mark.value}{colon} {row.text.strip()}]"


def notice(lecture: TranslatedLecture) -> str:
    """The line at the top of a document. Empty if everything is confirmed."""
    counts, total = Counter(map(mark_of, lecture.rows)), len(lecture.rows)
    found = [f"{counts[mark]:,} {COUNTED_AS[mark][counts[mark] > 1]}" for mark in Mark if counts[mark]]
    if not found:
        return ""
    listed = " and ".join(filter(None, [", ".join(found[:-1]), found[-1]]))
    return f"Unfinished: of {total:,} segment{'s' * (total != 1)}, {listed}."
