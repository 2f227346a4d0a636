"""Finds a glossary's terms in a source, and their translations in a target."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from mtengine.glossary import code
from mtengine.glossary.phrases import Phrase, Word, phrase_of, words_of
from mtengine.glossary.terms import Hit, Kind, Term


class _Entry(NamedTuple):
    rank: int
    term: Term
    phrase: Phrase


class Glossary:
    def __init__(self, terms: Iterable[Term], source_language: str, target_language: str) -> None:
        self.terms = tuple(terms)
        self.source_language = source_language
        self.target_language = target_language

    def in_source(self, text: str) -> list[Hit]:
        """In order. Where terms overlap the longest wins, and then the first."""
        if not self.terms:
            return []
        words = words_of(text, self.source_language)
        found = sorted(self._candidates(text, words), key=lambda each: each[0] - each[1])
        taken: set[int] = set()
        hits = []
        for first, last, entries in found:
            if taken.isdisjoint(range(first, last)):
                taken.update(range(first, last))
                hits.append(_hit(text, words[first:last], entries))
        return sorted(hits, key=lambda hit: hit.start)

    def in_target(self, text: str, term: Term) -> list[tuple[int, int]]:
        """Where `text` has the term's target. A span takes in the word's ending."""
        spans = _spans(text, term.target, self.target_language)
        if not spans and term.kind == Kind.KEEP:
            return _spans(text, term.target, self.source_language)
        return spans

    def _candidates(self, text: str, words: tuple[Word, ...]) -> Iterator[tuple[int, int, list[_Entry]]]:
        by_span: dict[tuple[int, int], set[_Entry]] = defaultdict(set)
        for index, word in enumerate(words):
            for reading in word.readings:
                for entry in self._by_first_stem.get(reading, ()):
                    if entry.phrase.stands_at(words, index):
                        by_span[index, index + len(entry.phrase.stems)].add(entry)
        in_code = code.spans(text) if by_span else []
        for (first, last), entries in by_span.items():
            if not code.cuts_into(in_code, words[first].start, words[last - 1].end):
                yield first, last, sorted(entries)

    @cached_property
    def _by_first_stem(self) -> dict[str, list[_Entry]]:
        index = defaultdict(list)
        for rank, term in enumerate(self.terms):
            entry = _Entry(rank, term, phrase_of(term.source, self.source_language))
            for stem in entry.phrase.stems[0] if entry.phrase.stems else ():
                index[stem].append(entry)
        return index


def _hit(text: str, words: tuple[Word, ...], entries: list[_Entry]) -> Hit:
    """Where `train` and `training` are both terms, `training` gets only its own translations."""
    start, end = words[0].start, words[-1].end
    spellings = tuple(word.spelling for word in words)

    def fit(entry: _Entry) -> tuple[bool, bool]:
        is_name = entry.term.kind == Kind.KEEP and not entry.term.source.islower()
        return not (is_name and text[start:end].islower()), entry.phrase.spellings == spellings

    usable = [entry for entry in entries if entry.term.kind != Kind.FORBIDDEN]
    best = max(map(fit, usable), default=None)
    terms = [entry.term for entry in usable if fit(entry) == best]
    return Hit(start, end, (*terms, *(entry.term for entry in entries if entry.term.kind == Kind.FORBIDDEN)))


def _spans(text: str, term: str, language: str) -> list[tuple[int, int]]:
    phrase, words = phrase_of(term, language), words_of(text, language)
    spans: list[tuple[int, int]] = []
    for index, word in enumerate(words):
        if phrase.stands_at(words, index) and not (spans and word.start < spans[-1][1]):
            spans.append((word.start, words[index + len(phrase.stems) - 1].end))
    return spans
