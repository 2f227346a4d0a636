"""Finds plain text, however its accents are encoded, and replaces it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

import regex

from mtengine.text import GRAPHEME, UNSPACED, WORD

# Scripts without spaces do not show where a word ends.
SPACED_LETTER = rf"(?:(?!{UNSPACED.pattern}){WORD.pattern.removesuffix('+')})"


class Hit(NamedTuple):
    start: int
    end: int
    replacement: str


@dataclass(frozen=True)
class Search:
    find: str
    replacement: str = ""
    match_case: bool = False
    whole_word: bool = False

    def hits(self, text: str) -> list[Hit]:
        composed = normalize("NFC", text)
        spans = [match.span() for match in self._pattern.finditer(composed)]
        if spans and composed != text:
            places = _original_places(text)
            spans = [(places[start], places[end]) for start, end in spans if {start, end} <= places.keys()]
        return [Hit(start, end, self._in_place_of(text[start:end])) for start, end in spans]

    @cached_property
    def _pattern(self) -> "regex.Pattern[str]":
        find = normalize("NFC", self.find)
        opens, closes = (self.whole_word and regex.match(SPACED_LETTER, find[edge]) for edge in (0, -1))
        literal = regex.escape(find)
        # Looking behind only after a match keeps the fast search for a literal.
        before = f"(?<!{SPACED_LETTER}{literal})" if opens else ""
        after = f"(?!{SPACED_LETTER})" if closes else ""
        return regex.compile(literal + before + after, 0 if self.match_case else regex.IGNORECASE)

    def _in_place_of(self, found: str) -> str:
        """A word that opened a sentence keeps its capital."""
        if found[0].isupper() and self.find.islower() and self.replacement.islower():
            return self.replacement[0].upper() + self.replacement[1:]
        return self.replacement


def replaced(text: str, hits: Sequence[Hit]) -> str:
    for start, end, replacement in reversed(hits):
        text = text[:start] + replacement + text[end:]
    return text


def _original_places(text: str) -> dict[int, int]:
    """For each place in the composed text that `text` has too, where."""
    places, length = {0: 0}, 0
    for letter in GRAPHEME.finditer(text):
        whole = normalize("NFC", letter[0])
        for size in range(1, len(letter[0]) + 1):
            if whole.startswith(head := normalize("NFC", letter[0][:size])):
                places[length + len(head)] = letter.start() + size
        length += len(whole)
    return places
