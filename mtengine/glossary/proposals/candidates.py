"""Finds the noun phrases that lectures keep coming back to, without a tagger.

A run of words between function words is a phrase. Its tail is a term if it often stands alone, follows an
article, and is not an everyday word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import log

import regex

from mtengine.glossary import code
from mtengine.glossary.inflection.english import infinitives, singulars
from mtengine.glossary.proposals import vocabulary

WORD_OR_SIGN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*(?:[-'’][\p{L}\p{N}\p{M}]+)*|\S")
MAX_WORDS = 4
MIN_COUNT = 3
MIN_NOUN_SHARE = 0.25
MIN_OWN_SHARE = 0.3
"""Of its uses, those outside one longer term. `neural` has none outside `neural network`."""
NAME_SHARE = 0.8
FUNCTION_WORDS_ELSEWHERE = 60
"""In a language without a list, this many of the commonest words stand in for one."""

Key = tuple[str, ...]


@dataclass(slots=True)
class Candidate:
    spellings: Counter[str] = field(default_factory=Counter)
    """As written, except at the start of a sentence."""
    places: list[int] = field(default_factory=list)
    lectures: set[int] = field(default_factory=set)
    as_noun: int = 0
    as_tail: int = 0
    text: str = ""

    @property
    def count(self) -> int:
        return len(self.places)

    @property
    def is_name(self) -> bool:
        capitalised = sum(count for text, count in self.spellings.items() if _is_capitalised(text))
        return _is_capitalised(self.text) and capitalised > NAME_SHARE * self.spellings.total()


def _is_capitalised(text: str) -> bool:
    return all(word != word.lower() for word in text.split())


def ranked(sentences: Sequence[tuple[int, str]], language: str) -> list[Candidate]:
    """From each sentence's lecture and text, the likeliest terms first."""
    is_english = language.partition("-")[0] == "en"
    breaks = vocabulary.NEVER_IN_A_TERM if is_english else _commonest(sentences)
    found: dict[Key, Candidate] = defaultdict(Candidate)
    for place, (lecture, text) in enumerate(sentences):
        for before, run in _runs(text, breaks):
            _count(found, before, run, place, lecture)
    frequent = {key: each for key, each in found.items() if each.count >= MIN_COUNT and each.spellings}
    for key, candidate in frequent.items():
        candidate.text = _citation_form(key, candidate.spellings)
    terms = {key: each for key, each in frequent.items() if not is_english or _is_term(key, each)}
    nested = _uses_in_longer_terms(terms)
    scores = {
        key: _score(key, each, each.count - nested[key])
        for key, each in terms.items()
        if each.count - nested[key] >= max(MIN_OWN_SHARE * each.count, 2)
    }
    return [terms[key] for key in sorted(scores, key=lambda key: (-scores[key], key))]


def _runs(text: str, breaks: frozenset[str]) -> Iterator[tuple[str, list[str]]]:
    """Each run of words that could be in a term, and what stands before it."""
    for start, end in code.spans(text):
        text = f"{text[:start]}{'|'.ljust(end - start)}{text[end:]}"
    before, run = "", list[str]()
    for word in (*WORD_OR_SIGN.findall(text), "."):
        if _can_be_in_a_term(word, breaks):
            run.append(word)
            continue
        if run:
            yield before, run
        before, run = word.lower(), []


@lru_cache(maxsize=20_000)
def _can_be_in_a_term(word: str, breaks: frozenset[str]) -> bool:
    lower = word.lower()
    if len(word) < 2 or not word[0].isalpha() or "'" in word or "’" in word:
        return False
    return breaks.isdisjoint({lower, *singulars(lower)}) and not _is_plain_verb_or_adverb(lower, breaks)


def _is_plain_verb_or_adverb(word: str, breaks: frozenset[str]) -> bool:
    if word in vocabulary.ALSO_IN_TERMS:
        return False
    return word.endswith("ly") or not breaks.isdisjoint(infinitives(word))


def _count(found: dict[Key, Candidate], before: str, run: list[str], place: int, lecture: int) -> None:
    for start in range(len(run)):
        for end in range(start + 1, min(start + MAX_WORDS, len(run)) + 1):
            opens = not before and not start and run[0].istitle()
            *modifiers, head = run[start:end]
            # In mid-sentence `Transformers` is a name, and no plural of `transformer`.
            is_name = head.istitle() and not opens
            candidate = found[(*map(str.lower, modifiers), head.lower() if is_name else _singular(head))]
            candidate.places.append(place)
            candidate.lectures.add(lecture)
            candidate.as_noun += before in vocabulary.BEFORE_A_NOUN
            candidate.as_tail += end == len(run)
            if not opens:
                candidate.spellings[" ".join(run[start:end])] += 1


@lru_cache(maxsize=20_000)
def _singular(word: str) -> str:
    if word.endswith("s") and word[:-1].isupper():
        return word[:-1].lower()
    if (word := word.lower()).endswith(("is", "us")):
        return word
    forms = singulars(word)
    if word.endswith(("ies", "sses", "xes", "ches", "shes", "ices")):
        return min(forms, key=lambda form: (form.endswith(("e", "is")), form), default=word)
    return word[:-1] if word[:-1] in forms else word


def _citation_form(key: Key, spellings: Counter[str]) -> str:
    """The singular, if the lectures ever use it."""
    return max(spellings, key=lambda text: (text.lower() == " ".join(key), spellings[text]))


def _is_term(key: Key, candidate: Candidate) -> bool:
    is_everyday = all(map(vocabulary.is_everyday, key))
    if candidate.is_name:
        return len(key) > 1 or not is_everyday
    is_noun = candidate.as_noun >= MIN_NOUN_SHARE * candidate.count and not key[-1].endswith("ed")
    ends_phrases = candidate.as_tail >= (0.5 if len(key) > 1 else 0.3) * candidate.count
    return is_noun and ends_phrases and not (is_everyday and len(key) == 1)


def _uses_in_longer_terms(terms: dict[Key, Candidate]) -> Counter[Key]:
    """For each phrase, the count of the commonest term that holds it."""
    nested: Counter[Key] = Counter()
    for key, candidate in terms.items():
        for part in (key[:-1], key[1:]) if len(key) > 1 else ():
            nested[part] = max(nested[part], candidate.count)
    return nested


def _score(key: Key, candidate: Candidate, own_uses: int) -> float:
    """Phrases are rarer than words and likelier to be terms. One that spans lectures matters most."""
    length = 2.5 if len(key) > 1 else 1
    rarity = 0.6 if all(map(vocabulary.is_everyday, key)) else 1
    return own_uses * length * rarity * log(1 + len(candidate.lectures))


def _commonest(sentences: Sequence[tuple[int, str]]) -> frozenset[str]:
    counts = Counter(word for _, text in sentences for word in WORD_OR_SIGN.findall(text.lower()))
    return frozenset(word for word, _ in counts.most_common(FUNCTION_WORDS_ELSEWHERE) if len(word) <= 5)
