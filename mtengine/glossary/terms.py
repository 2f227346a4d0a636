import unicodedata
from dataclasses import dataclass
from enum import StrEnum

import regex

from mtengine.text import digest

MAX_TERMS = 20_000
MAX_TERM_LENGTH = 200
MAX_NOTE_LENGTH = 1_000
BLANKS = regex.compile(r"[\t-\r \x00-\x1f\x7f-\x9f\u2028\u2029\p{Cs}\ufffe\uffff]+")


class Kind(StrEnum):
    PREFERRED = "preferred"
    """Several for one source are alternatives, the first the best."""
    FORBIDDEN = "forbidden"
    """The target must not be used for the source, or anywhere if the source is empty."""
    KEEP = "keep"
    """Left untranslated: the target is the source."""


@dataclass(frozen=True, slots=True)
class Term:
    source: str
    target: str
    kind: Kind
    note: str = ""

    @property
    def key(self) -> str:
        """The same for two typings of one pair of words. A glossary has one term for each."""
        return digest(*(" ".join(side.casefold().split()) for side in (self.source, self.target)))

    def tidied(self) -> "Term":
        """With each text on one line, and kept if it is its own translation."""
        source, target, note = (
            BLANKS.sub(" ", text).strip() for text in (self.source, self.target, self.note)
        )
        is_same = unicodedata.normalize("NFC", source) == unicodedata.normalize("NFC", target)
        if self.kind == Kind.KEEP or (self.kind == Kind.PREFERRED and is_same):
            return Term(source or target, source or target, Kind.KEEP, note)
        return Term(source, target, self.kind, note)


@dataclass(frozen=True, slots=True)
class Hit:
    """A stretch of a source text and its terms: those to use, best first, then the forbidden ones."""

    start: int
    end: int
    terms: tuple[Term, ...]
