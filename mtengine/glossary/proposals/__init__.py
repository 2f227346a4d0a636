"""Proposes terms from a course's lectures, with translations from its confirmed segments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from mtengine.glossary.matching import Glossary
from mtengine.glossary.proposals import candidates
from mtengine.glossary.proposals.translations import Evidence
from mtengine.glossary.terms import Kind, Term

EXAMPLE_BEFORE, EXAMPLE_AFTER = 30, 70


class Sentence(NamedTuple):
    lecture: int
    source: str
    target: str = ""
    """Empty unless a person has confirmed it."""


@dataclass(frozen=True, slots=True)
class Proposal:
    source: str
    target: str
    """Empty without clear evidence, and the source itself for a term that should be kept."""
    count: int
    example: str


def propose(
    sentences: Sequence[Sentence], glossary: Glossary, declined: Iterable[str], most: int
) -> list[Proposal]:
    """The best that are neither in `glossary` nor `declined`."""
    source, target = glossary.source_language, glossary.target_language
    refused = Glossary((Term(each, "", Kind.PREFERRED) for each in declined), source, target)
    found = candidates.ranked([(each.lecture, each.source) for each in sentences], source)
    new = (each for each in found if not _has(glossary, each.text) and not _has(refused, each.text))
    evidence = Evidence([each.source for each in sentences], [each.target for each in sentences], target)
    return [
        Proposal(
            each.text,
            evidence.translation(each.text, each.places, each.is_name),
            each.count,
            _example(each.text, [sentences[place].source for place in each.places]),
        )
        for each in islice(new, most)
    ]


def _has(glossary: Glossary, text: str) -> bool:
    return any((hit.start, hit.end) == (0, len(text)) for hit in glossary.in_source(text))


def _example(term: str, sentences: list[str]) -> str:
    sentence = next((each for each in sentences if term in each), sentences[0])
    place = max(sentence.find(term), 0)
    start = sentence.rfind(" ", 0, max(place - EXAMPLE_BEFORE, 0)) + 1
    end = sentence.find(" ", place + len(term) + EXAMPLE_AFTER)
    return "…" * (start > 0) + (f"{sentence[start:end]}…" if end > 0 else sentence[start:])
