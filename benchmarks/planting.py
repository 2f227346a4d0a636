"""Faults to plant in good translations. Each gives None where it has nothing to spoil."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from mtengine import languages, text
from mtengine.checks.base import Case

Plant = Callable[[Case, Random], Case | None]
CODE = r"\$[^$ ][^$]*\$|\b\w+_\w+|\b[a-z]{2,}\.[a-z]{2,}|\w+\(\)"


def _copied(pattern: str, change: Callable[[str], str]) -> Plant:
    """Changes one thing that the translation copied from the source."""

    def plant(case: Case, chance: Random) -> Case | None:
        wanted = re.findall(pattern, case.source)
        found = [match for match in re.finditer(pattern, case.target) if match[0] in wanted]
        if not found:
            return None
        match = chance.choice(found)
        return _spliced(case, *match.span(), change(match[0]))

    return plant


def _spliced(case: Case, start: int, end: int, new: str) -> Case:
    return replace(case, target=case.target[:start] + new + case.target[end:])


def _without_a_term(case: Case, chance: Random) -> Case | None:
    if not case.glossary or not (hits := case.glossary.in_source(case.source)):
        return None
    places = [
        place for term in chance.choice(hits).terms for place in case.glossary.in_target(case.target, term)
    ]
    return _spliced(case, *places[0], "cái đó") if places else None


def _half_left(case: Case, _: Random) -> Case | None:
    words = case.source.split()
    rest = " ".join(words[len(words) // 2 :])
    return _spliced(case, len(case.target) // 2, len(case.target), f" {rest}") if len(words) >= 12 else None


def _wrong_keyboard(case: Case, chance: Random) -> Case | None:
    word = "ошибка" if languages.script(case.language) == "Deva" else "गलती"
    return _spliced(case, *chance.choice(list(text.WORD.finditer(case.target))).span(), word)


def _doubled(size: int) -> Plant:
    def plant(case: Case, chance: Random) -> Case | None:
        words = case.target.split()
        if len(words) <= size or not languages.uses_spaces(case.language):
            return None
        at = chance.randrange(len(words) - size)
        return replace(case, target=" ".join(words[: at + size] + words[at:]))

    return plant


def _cut_short(case: Case, _: Random) -> Case | None:
    return replace(case, target=case.target[: len(case.target) // 3]) if len(case.source) > 60 else None


def _without_its_stop(case: Case, _: Random) -> Case | None:
    return replace(case, target=case.target.rstrip(".?!।۔。។။ ")) if case.source[-1] in ".?!" else None


def _reworded_elsewhere(case: Case, _: Random) -> Case | None:
    return replace(case, elsewhere=[" ".join(text.words(case.target)[1:])])


FAULTS: dict[str, tuple[str, Plant]] = {
    "A digit changed": ("numbers", _copied("[0-9]+", lambda old: old[:-1] + str((int(old[-1]) + 3) % 10))),
    "A number dropped": ("numbers", _copied("[0-9]+", lambda _: "")),
    "A character of code dropped": ("code", _copied(CODE, lambda old: old[:1] + old[2:])),
    "Code dropped": ("code", _copied(CODE, lambda _: "")),
    "A term replaced": ("glossary", _without_a_term),
    "The source copied": ("untranslated", lambda case, _: replace(case, target=case.source)),
    "The second half left in English": ("untranslated", _half_left),
    "A word in another script": ("script", _wrong_keyboard),
    "Two thirds left out": ("length", _cut_short),
    "A word doubled": ("repeats", _doubled(1)),
    "Two words doubled": ("repeats", _doubled(2)),
    "The last mark dropped": ("ending", _without_its_stop),
    "Worded otherwise elsewhere": ("consistency", _reworded_elsewhere),
}
