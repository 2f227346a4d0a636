"""What a term can be swapped for in the source, so that its translation can be put in the draft."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import regex

from mtengine import languages, protection
from mtengine.backends.families import Codec
from mtengine.backends.terms import endings, french
from mtengine.backends.terms.usage import Usage, capitalised
from mtengine.glossary import Kind


class Disguise(Protocol):
    def word_for(self, usage: Usage) -> str:
        """What the model reads."""

    def lifted(self, draft: str, usages: Sequence[Usage]) -> str | None:
        """The draft with the term in it. None if the model has changed or dropped the disguise."""


@dataclass(frozen=True, slots=True)
class WrittenIn:
    """The translation itself. A model that copies it also fits the sentence to it."""

    language: str

    def word_for(self, usage: Usage) -> str:
        return usage.as_noun(_form(usage, self.language))

    def lifted(self, draft: str, usages: Sequence[Usage]) -> str:
        return draft


@dataclass(frozen=True, slots=True)
class Placeholder:
    """Nearly always survives, but the model takes it for a name in the singular."""

    number: int
    language: str

    @property
    def _name(self) -> str:
        return protection.NAMES.template.format(self.number)

    def word_for(self, usage: Usage) -> str:
        return usage.as_noun(self._name)

    def lifted(self, draft: str, usages: Sequence[Usage]) -> str | None:
        pattern = rf"(?<![A-Za-z]){self._name}(?!\d)(-?[\p{{L}}\p{{M}}]*)"
        text, *rest = regex.split(pattern, draft)
        if len(rest) != 2 * len(usages):
            return None
        for usage, ending, after in zip(usages, rest[::2], rest[1::2], strict=True):
            phrase = endings.attached(_form(usage, self.language), ending)
            if not text and usage.term.kind != Kind.KEEP:
                phrase = capitalised(phrase)
            text = (french.joined(text, phrase) if self.language == "fr" else text + phrase) + after
        return text


@dataclass(frozen=True, slots=True)
class Noun:
    """A common noun of the same gender and first sound, so that articles and agreement come out right."""

    stand_in: french.StandIn

    def word_for(self, usage: Usage) -> str:
        return usage.as_noun(self.stand_in.english + "s" * _is_plural(usage))

    def lifted(self, draft: str, usages: Sequence[Usage]) -> str | None:
        def term(word: regex.Match[str]) -> str:
            phrase = french.plural(usages[0].term.target) if word[1] else usages[0].term.target
            return capitalised(phrase) if word[0][0].isupper() else phrase

        pattern = regex.compile(rf"(?i)\b{self.stand_in.french}(s?)\b")
        # `training data` must not become `données d'entraînements`.
        is_whole = sorted(map(bool, pattern.findall(draft))) == sorted(map(_is_plural, usages))
        return pattern.sub(term, draft) if is_whole else None


@dataclass(frozen=True, slots=True)
class Verb:
    """A regular verb, whose ending is moved over to the term."""

    stand_in: french.StandIn

    def word_for(self, usage: Usage) -> str:
        return self.stand_in.english + usage.ending

    def lifted(self, draft: str, usages: Sequence[Usage]) -> str | None:
        def term(word: regex.Match[str]) -> str:
            verb = f"{word[1]}-" * bool(word[1]) + french.conjugated(usages[0].term.target, word[2])
            return capitalised(verb) if word[0][0].isupper() else verb

        text, count = regex.subn(rf"(?i)\b(pré|ré|){self.stand_in.french}{french.CONJUGATED}\b", term, draft)
        return text if count == len(usages) else None


def wearers(usages: list[Usage]) -> list[Usage]:
    """Where a noun is also used as a verb, the verb is left to the model."""
    return usages if _is_regular_verb(usages[0]) else [each for each in usages if not each.is_verb] or usages


def of(usages: Sequence[Usage], codec: Codec, number: int, taken: set[str]) -> Iterator[Disguise]:
    """Those that suit one term's usages, best first. A stand-in adds itself to the words that are `taken`."""
    target = languages.primary(codec.target)
    has_stand_ins = (languages.primary(codec.source), target) == ("en", "fr")
    usage, term = usages[0], usages[0].term
    if has_stand_ins and _is_regular_verb(usage):
        yield from map(Verb, _free(french.VERBS[french.starts_with_vowel(term.target)], taken))
        return
    if all(each.is_verb for each in usages) and term.kind != Kind.KEEP:
        # The glossary gives one form, and a noun forced into a verb's place ruins the sentence.
        return
    nouns: Iterator[Disguise] = iter(())
    if has_stand_ins and not usage.is_name:
        is_feminine = term.kind != Kind.KEEP and french.is_feminine(term.target)
        nouns = map(Noun, _free(french.NOUNS[is_feminine, french.starts_with_vowel(term.target)], taken))
    yield from islice(nouns, 1)
    if term.kind != Kind.KEEP and all(map(codec.can_read, term.target)):
        yield WrittenIn(target)
    yield from islice(nouns, 1)
    yield Placeholder(number, target)


def _free(stand_ins: Sequence[french.StandIn], taken: set[str]) -> Iterator[french.StandIn]:
    for stand_in in stand_ins:
        if not any(stand_in.english in word or stand_in.french in word for word in taken):
            taken.add(stand_in.english)
            yield stand_in


def _is_plural(usage: Usage) -> bool:
    return usage.ending == "s" or (usage.term.kind != Kind.KEEP and french.is_plural(usage.term.target))


def _is_regular_verb(usage: Usage) -> bool:
    """`dossier` and `vérifier` look alike, so there the sentence decides."""
    term = usage.term
    is_infinitive = term.target.endswith("er") and " " not in term.target and not term.source.endswith("er")
    return is_infinitive and term.kind != Kind.KEEP and (usage.is_verb or not term.target.endswith("ier"))


def _form(usage: Usage, language: str) -> str:
    if usage.term.kind == Kind.KEEP:
        return usage.kept
    return french.plural(usage.term.target) if language == "fr" and usage.ending == "s" else usage.term.target
