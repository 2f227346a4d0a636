"""Texts and terms, word by word, ready to be compared."""

from functools import lru_cache
from typing import NamedTuple

from mtengine.glossary import inflection
from mtengine.glossary.tokens import TOKEN, folded, tokens


class Word(NamedTuple):
    start: int
    end: int
    spelling: str
    readings: frozenset[str]


class Phrase(NamedTuple):
    spellings: tuple[str, ...]
    stems: tuple[frozenset[str], ...]

    def stands_at(self, words: tuple[Word, ...], index: int) -> bool:
        return 0 < len(self.stems) <= len(words) - index and not any(
            stems.isdisjoint(words[at].readings) for at, stems in enumerate(self.stems, index)
        )


@lru_cache(maxsize=256)
def words_of(text: str, language: str) -> tuple[Word, ...]:
    silent = inflection.of(language).silent
    return tuple(
        Word(start, end, *_read(word, language)) for start, end, word in tokens(text) if word not in silent
    )


def phrase_of(term: str, language: str, is_name: bool = False) -> Phrase:
    silent = inflection.of(language).silent
    parts = [
        _stem(word, language, is_name) for word in map(folded, TOKEN.findall(term)) if word not in silent
    ]
    return Phrase(tuple(spelling for spelling, _ in parts), tuple(stems for _, stems in parts))


@lru_cache(maxsize=30_000)
def _read(word: str, language: str) -> tuple[str, frozenset[str]]:
    rules = inflection.of(language)
    spelling = rules.spelling(word)
    return spelling, frozenset(rules.readings(spelling))


@lru_cache(maxsize=30_000)
def _stem(word: str, language: str, is_name: bool) -> tuple[str, frozenset[str]]:
    rules = inflection.of(language)
    spelling = rules.spelling(word)
    return spelling, frozenset(rules.name_stems(spelling) if is_name else rules.stems(spelling))
