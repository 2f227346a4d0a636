from dataclasses import dataclass
from enum import StrEnum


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


@dataclass(frozen=True, slots=True)
class Hit:
    """A stretch of a source text and its terms: those to use, best first, then the forbidden ones."""

    start: int
    end: int
    terms: tuple[Term, ...]
