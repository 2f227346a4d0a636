"""Finds a word or phrase on either side of the memory, whatever its case, and inside longer words too."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import regex
from django.utils.translation import gettext as _

from annotation.memory import entries, likeness
from annotation.memory.entries import Entry
from mtengine.errors import InputError
from mtengine.text import GRAPHEME

MAX_QUERY_LENGTH = 200
SHOWN = 50
SIDES = ("source", "target")
LOOKALIKES = ("'’", " \u00a0\u202f\n")

Pieces = list[tuple[str, bool]]
"""A text, cut up, with whether each piece is a hit."""


@dataclass(frozen=True)
class Hit:
    entry: Entry
    source: Pieces
    target: Pieces


def search(language_pair_id: int, query: str, side: str = "") -> tuple[list[Hit], bool]:
    """The newest pairs that hold `query`, and whether there may be more. Without a `side`, both count."""
    query = likeness.tidy(query.replace("\0", ""))
    if not query or len(query) > MAX_QUERY_LENGTH:
        raise InputError(_("Search for a word or phrase of up to %d characters.") % MAX_QUERY_LENGTH)
    if side not in ("", *SIDES):
        raise InputError(_("The side to search is “source” or “target”, or empty for both."))
    sides = [side] if side else SIDES
    forms = [list(map(_variants, form)) for form in {query, unicodedata.normalize("NFD", query)}]
    found = _scan(language_pair_id, forms, sides)
    distinct = {(entry.source, entry.target): entry for entry in reversed(found)}
    newest = sorted(distinct.values(), key=lambda entry: -entry.id)[:SHOWN]
    pattern = regex.compile("|".join("".join(f"[{regex.escape(each)}]" for each in form) for form in forms))
    hits = [
        Hit(entry, *(_pieces(getattr(entry, name), pattern if name in sides else None) for name in SIDES))
        for entry in newest
    ]
    return hits, len(distinct) > SHOWN or len(found) == 4 * SHOWN


def _variants(character: str) -> str:
    """What may stand in its place."""
    cases = {character, character.lower(), character.upper()}
    alike = next((group for group in LOOKALIKES if character in group), "")
    return alike or "".join(sorted(case for case in cases if len(case) == 1))


def _scan(language_pair_id: int, forms: list[list[str]], sides: Iterable[str]) -> list[Entry]:
    """LIKE is quick, but knows the cases of ASCII only. GLOB checks what it lets through."""
    tests = [(side, form) for side in sides for form in forms]
    condition = " OR ".join(f"p.{side} LIKE %s AND p.{side} GLOB %s" for side, _form in tests)
    patterns = [pattern for _side, form in tests for pattern in (_like(form), _glob(form))]
    return entries.where(language_pair_id, f"({condition}) ORDER BY p.id DESC LIMIT {4 * SHOWN}", patterns)


def _like(form: list[str]) -> str:
    plain = (each[0] if each != "%" and (each.isascii() or len(each) == 1) else "_" for each in form)
    return f"%{''.join(plain).strip('_')}%"


def _glob(form: list[str]) -> str:
    return "*" + "".join(f"[{each}]" if len(each) > 1 or each in "*?[" else each for each in form) + "*"


def _pieces(text: str, pattern: regex.Pattern[str] | None) -> Pieces:
    """A hit grows to whole letters: parting a consonant from its vowel sign would break both."""
    spans = [hit.span() for hit in pattern.finditer(text)] if pattern else []
    inside = {place for span in spans for place in range(*span)}
    letters = ((each[0], not inside.isdisjoint(range(*each.span()))) for each in GRAPHEME.finditer(text))
    return [("".join(letter for letter, _ in run), is_hit) for is_hit, run in groupby(letters, itemgetter(1))]
