"""The unit of parallel data."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str
    doc: str = ""
    """Groups neighbouring pairs into a document."""
    draft: str = ""
    """The draft that a translator corrected into `target`, if this is a post-edit."""
