"""What the course has settled on: its glossary, and its other translations of a sentence."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from mtengine import text
from mtengine.checks.base import Case, Finding
from mtengine.glossary import Glossary, Hit, Kind, Term, inflection

MOST_COMPARED = 200


class GlossaryCheck:
    id = "glossary"
    problems = ("term-forbidden", "term-missing", "term-translated")

    def find(self, case: Case) -> Iterator[Finding]:
        if not (glossary := case.glossary):
            return
        hits = glossary.in_source(case.source)
        banned = [(term, hit) for hit in hits for term in hit.terms if term.kind == Kind.FORBIDDEN]
        for term, hit in [*banned, *((term, None) for term in _banned_anywhere(glossary))]:
            yield from _forbidden(glossary, case.target, term, hit, hits)
        for hit in hits:
            yield from _missing(glossary, case, hit)


@lru_cache(maxsize=8)
def _banned_anywhere(glossary: Glossary) -> list[Term]:
    return [term for term in glossary.terms if term.kind == Kind.FORBIDDEN and not term.source]


def _wanted(hit: Hit) -> list[Term]:
    return [term for term in hit.terms if term.kind != Kind.FORBIDDEN]


def _forbidden(
    glossary: Glossary, target: str, term: Term, hit: Hit | None, hits: list[Hit]
) -> Iterator[Finding]:
    if not (found := glossary.in_target(target, term)):
        return
    # A forbidden word may be part of a required term: `réseau` of `réseau de neurones`.
    right = [
        place for each in hits for wanted in _wanted(each) for place in glossary.in_target(target, wanted)
    ]
    if found := [(start, end) for start, end in found if not any(a <= start and end <= b for a, b in right)]:
        yield Finding("term-forbidden", {"target": term.target}, [(hit.start, hit.end)] if hit else [], found)


def _missing(glossary: Glossary, case: Case, hit: Hit) -> Iterator[Finding]:
    wanted, place = _wanted(hit), [(hit.start, hit.end)]
    if not wanted or any(glossary.in_target(case.target, term) for term in wanted):
        return
    if preferred := [term.target for term in wanted if term.kind == Kind.PREFERRED]:
        yield Finding("term-missing", {"source": wanted[0].source, "target": " / ".join(preferred)}, place)
    else:
        yield Finding("term-translated", {"source": wanted[0].source}, place)


class ConsistencyCheck:
    id = "consistency"
    problems = ("translated-otherwise",)

    def find(self, case: Case) -> Iterator[Finding]:
        if not (counts := Counter(case.elsewhere[:MOST_COMPARED])).keys() - {case.target}:
            return
        own = _wording(case.target, case.language)
        others = (other for other, _ in counts.most_common() if _wording(other, case.language) != own)
        if commonest := next(others, ""):
            shared = set(text.comparable(commonest).split())
            apart = [
                word.span()
                for word in text.WORD.finditer(case.target)
                if text.comparable(word[0]) not in shared
            ]
            values = {"other": " ".join(commonest.split())}
            yield Finding("translated-otherwise", values, in_target=apart, about=own)


def _wording(passage: str, language: str) -> str:
    """Without case, punctuation or breaks, and with one spelling of `hòa` and `hoà`."""
    return "".join(map(inflection.of(language).spelling, text.comparable(passage).split()))
