"""How bad a break beside a word is, in columns of imbalance that it is worth to avoid it."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

import regex

from mtengine import languages
from mtengine.recueing.phrases import Role, roles
from mtengine.recueing.width import width
from mtengine.segmentation.punctuation import CLOSING, STOPS

AT_A_STOP = -4
AT_A_COMMA = 0
AT_A_BRACKET = 7
BETWEEN_WORDS = 14
AT_A_LONE_BRACKET = 38
TOO_BAD = 27
"""A break that costs more is made only if the text does not fit without it."""

BEFORE = {Role.CLAUSE: -8, Role.PHRASE: -5, Role.LEADS: -2, Role.FOLLOWS: 16}
AFTER = {Role.CLAUSE: 12, Role.PHRASE: 14, Role.LEADS: 14, Role.FOLLOWS: -5}
OPENING = "([«“（「『《"
COMMAS = ",;:，、；：،؛၊—–"
ABBREVIATION = regex.compile(r"(?:\p{L}\.)+|(?:Dr|Mrs?|Ms|Prof|Mme|Fig|Eq|Rs|vs|cf|डॉ)\.")
BARE = regex.compile(r"[\p{L}\p{M}'’]+(?![\p{N}_(-])")
HIRAGANA = regex.compile(r"\p{Hiragana}")


class Measure(NamedTuple):
    width: int
    advance: int
    """Its width with the space after it."""
    before: int
    after: int
    """A break costs the `after` of one token and the `before` of the next."""


@cache
def measurer(language: str) -> Callable[[str], Measure]:
    return lru_cache(maxsize=50_000)(partial(_measure, language))


def _measure(language: str, token: str) -> Measure:
    word = token.rstrip(" \n")
    columns, is_spaced = width(word), word != token
    known = _roles(word, language)
    after = AT_A_STOP if token[-1] == "\n" else _after(word, is_spaced, known, language)
    return Measure(columns, columns + is_spaced, _before(word, known, language), after)


def _roles(word: str, language: str) -> frozenset[Role]:
    bare = BARE.match(word)
    return roles(language).get(bare[0].lower().replace("’", "'"), frozenset()) if bare else frozenset()


def _before(word: str, known: frozenset[Role], language: str) -> int:
    if word[0] in OPENING:
        return -5 if len(word) > 1 else AT_A_LONE_BRACKET
    if word[0].isascii() and not languages.uses_spaces(language):
        return 5  # The space before a Latin word is not the end of a phrase.
    if Role.FOLLOWS in known or HIRAGANA.match(word):
        return BEFORE[Role.FOLLOWS]
    if elided := regex.match(r"\p{L}+(?=['’])", word) if "'" in word or "’" in word else None:
        known |= roles(language).get(f"{elided[0].lower()}'", frozenset())
    return min((BEFORE[role] for role in known), default=0)


def _after(word: str, is_spaced: bool, known: frozenset[Role], language: str) -> int:
    last = word.rstrip(CLOSING + " \u00a0\u202f")[-1:] or word[-1]
    if last in STOPS:
        return BETWEEN_WORDS + AFTER[Role.LEADS] if ABBREVIATION.fullmatch(word) else AT_A_STOP
    if last in COMMAS:
        return AT_A_COMMA
    if word[-1] in OPENING:
        return AT_A_LONE_BRACKET
    if word[-1] in ")»”）」』》":
        return AT_A_BRACKET
    # A number belongs with its unit.
    bond = 12 if last.isdigit() else max((AFTER[role] for role in known), default=0)
    return bond + _joint(word, is_spaced, language)


def _joint(word: str, is_spaced: bool, language: str) -> int:
    if is_spaced:
        # In Thai and its neighbours a space ends a phrase.
        return BETWEEN_WORDS if languages.uses_spaces(language) or word[-1].isascii() else AT_A_BRACKET
    return BETWEEN_WORDS + 6
