"""How a sentence uses a term: as a noun, in the plural, or as a verb. Only English is analysed."""

from dataclasses import dataclass

import regex

from mtengine import languages
from mtengine.glossary import Hit, Kind, Term

SUBJECT = regex.compile(
    r"(?:\b(?:I|we|they|he|she|it|which|will|would|can|could|must|should|let's|wanna|gonna)|n't|'ll"
    r"|\b(?:want|wants|need|needs|how|going|able|order|try) to) (?:(?:just|then|also|now|not|first) )?$",
    regex.IGNORECASE,
)
OBJECT = regex.compile(r" (?:an?|the|our|your|their|its|my|these|those|this|(?P<pronoun>it|them))\b")
DETERMINER = regex.compile(
    r"\b(?:an?|the|our|your|their|its|my|these|those|this|each|every|during)(?: \S+)? $",
    regex.IGNORECASE,
)
# `training the model` can be read as `the training of the model`, unless someone is doing it.
PROGRESSIVE = regex.compile(r"(?:\b(?:am|is|are|was|were|be|been)|'re|'m|'s) (?:\S+ )?$", regex.IGNORECASE)
CONTEXT = 40


@dataclass(frozen=True, slots=True)
class Usage:
    start: int
    end: int
    said: str
    term: Term
    ending: str = ""
    """What English has added to the term: `s`, `ed` or `ing`."""
    is_verb: bool = False
    is_gerund: bool = False
    """A term such as `training`, with an object."""

    def as_noun(self, noun: str) -> str:
        """What `noun` must be written as, to take this usage's place."""
        phrase = f"the {noun} of" if self.is_gerund else noun
        return capitalised(phrase) if self.start == 0 else phrase

    @property
    def is_name(self) -> bool:
        return self.term.kind == Kind.KEEP and not self.kept.islower()

    @property
    def kept(self) -> str:
        """As it was said, less a capital that only starts the sentence."""
        return self.term.target[0] + self.said[1:] if self.start == 0 else self.said


def of(sentence: str, hit: Hit, language: str) -> Usage:
    said, term = sentence[hit.start : hit.end], hit.terms[0]
    if languages.primary(language) != "en":
        return Usage(hit.start, hit.end, said, term)
    ending = _ending(said.lower(), term.source.lower())
    before = sentence[max(hit.start - CONTEXT, 0) : hit.start].replace("’", "'")
    has_object = None if DETERMINER.search(before) else OBJECT.match(sentence, hit.end)
    if has_object and not has_object["pronoun"] and term.source.endswith("ing"):
        is_gerund = not PROGRESSIVE.search(before)
        return Usage(hit.start, hit.end, said, term, ending, not is_gerund, is_gerund)
    is_verb = ending in {"ed", "ing"} or bool(" " not in said and (SUBJECT.search(before) or has_object))
    return Usage(hit.start, hit.end, said, term, ending, is_verb)


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def _ending(said: str, term: str) -> str:
    return next((each for each in ("ing", "ed", "s") if said.endswith(each) and said[-4:] != term[-4:]), "")
