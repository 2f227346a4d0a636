"""A glossary's terms, in alphabetical order and searched."""

import re
import unicodedata
from typing import NamedTuple

from annotation.models import Course, GlossaryTerm
from mtengine.glossary import Kind

MAX_QUERY_WORDS = 10
ACCENTS = re.compile("[\u0300-\u036f]")


class Listed(NamedTuple):
    id: int
    source: str
    target: str
    kind: str
    note: str
    author_id: int | None
    is_alternative: bool
    """Its source has a better translation."""


def of(course: Course, language: str) -> list[Listed]:
    """The translations of one source stay together, the best first."""
    terms = GlossaryTerm.objects.filter(termbase__course=course, termbase__language=language)
    listed = []
    translated: set[str] = set()
    for pk, source, target, kind, note, author_id in terms.values_list(*Listed._fields[:-1]):
        is_usable = kind != Kind.FORBIDDEN
        listed.append(
            Listed(pk, source, target, kind, note, author_id, is_usable and source.lower() in translated)
        )
        if is_usable:
            translated.add(source.lower())
    return sorted(listed, key=lambda term: (_plain(term.source or term.target), term.kind == Kind.FORBIDDEN))


def matching(listed: list[Listed], query: str) -> list[Listed]:
    """Whatever the case and accents, which SQLite cannot ignore."""
    for word in _plain(query).split()[:MAX_QUERY_WORDS]:
        listed = [term for term in listed if word in _plain(f"{term.source} {term.target} {term.note}")]
    return listed


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).replace("đ", "d")
