"""Numbers that were lost, changed or made up."""

import re
from collections.abc import Iterator
from itertools import islice

from mtengine import languages
from mtengine.checks import number_words
from mtengine.checks.base import Case, Finding, Stretch
from mtengine.checks.output import numbers_in

DIGIT = re.compile(r"\d")
DIGITS = re.compile(r"\d+")
SCALE = re.compile(r"[- ]?(?:(?:hundred|thousand|[mb]illion|trillion|lakh|crore)s?|bn|[mkb])\b", re.I)
# Both `3 pm` and `15:00` are right, as are `the 1980s` and `les années 80`.
CLOCK = re.compile(r"\b\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\b\d\d?:\d\d\b", re.I)
DECADE = re.compile(r"\b(?:\d\d)?\d0'?s\b")
# Translators convert these, and so bring in numbers of their own.
IMPERIAL = re.compile(
    r"\b(?:\d+(?: to |-| and ))?\d+[- ]?"
    r"(?:miles?|mph|f[eo]{2}t|ft|inch(?:es)?|pounds?|lbs?|acres?|yards?|°?F)\b(?:-\d+)?"
)
# Burmese typists use digits for the letters that look the same, and the Zawgyi font has marks among them.
NOT_DIGITS = re.compile(
    r"[\u1090-\u1099]|(?<!\d)(?<!\d[.,])၀(?!\.?\d)|၄(?=င)|၇(?=[\u102b-\u103e]|န[\u1039\u103a])"
)
BARE_FRACTION = re.compile(r"(?<![^\s$(\[=])\.$")
MINUS = re.compile(r"(?<=[a-z=,] )[-−](?=\d)")
SIGNED = re.compile(r"(?:[-−–]|moins|minus|menos|âm|माइनस|ऋण|负|マイナス) ?$")
MOST_NUMBERS = 200
MOST_SIGNS = 10
BUDDHIST_ERA = 543
Numbers = dict[str, Stretch]


class NumbersCheck:
    id = "numbers"
    problems = ("number-changed", "number-missing", "number-added")

    def find(self, case: Case) -> Iterator[Finding]:
        if not (DIGIT.search(case.source) or DIGIT.search(case.target)):
            return
        yield from _lost_signs(case)
        lost, new = _differences(case)
        for before, after in zip(list(lost), list(new), strict=False):
            is_small = number_words.may_be_spelt_out(before, case.language)
            if len(before) == len(after) or not (is_small and _may_stand_for_a_word(after, case.source)):
                here, there = lost.pop(before), new.pop(after)
                values = {"source": case.source[slice(*here)], "target": case.target[slice(*there)]}
                yield Finding("number-changed", values, [here], [there])
        for value, place in lost.items():
            if not number_words.may_be_spelt_out(value, case.language):
                yield Finding("number-missing", {"source": case.source[slice(*place)]}, in_source=[place])
        for value, place in new.items():
            if not _may_stand_for_a_word(value, case.source):
                yield Finding("number-added", {"target": case.target[slice(*place)]}, in_target=[place])


def _lost_signs(case: Case) -> Iterator[Finding]:
    for minus in islice(MINUS.finditer(case.source), MOST_SIGNS):
        value, (_, end) = numbers_in(case.source[minus.end() :])[0]
        places = [place for other, place in numbers_in(case.target) if other == value]
        if places and not any(SIGNED.search(case.target[:start][-10:]) for start, _ in places):
            here = minus.start(), minus.end() + end
            values = {"source": case.source[slice(*here)], "target": case.target[slice(*places[0])]}
            yield Finding("number-changed", values, [here], places[:1])


def _numbers(passage: str) -> Numbers:
    numbers = {}
    for value, (start, end) in islice(numbers_in(NOT_DIGITS.sub("_", passage)), MOST_NUMBERS):
        is_fraction = BARE_FRACTION.search(passage, max(0, start - 1), start)
        numbers[f"0.{passage[start:end]}" if is_fraction else value] = start, end
    return numbers


def _differences(case: Case) -> tuple[Numbers, Numbers]:
    """The numbers on each side that nothing on the other accounts for."""
    before, after = _numbers(case.source), _numbers(case.target)
    lost = {value: place for value, place in before.items() if value not in after}
    new = {value: place for value, place in after.items() if value not in before}
    for value, place in list(lost.items()):
        forms = [other for other in new if _is_rewritten(value, place, other, case)]
        if forms or _is_in_pieces(case.source[slice(*place)], after) or _is_free(value, place, case):
            del lost[value]
        for form in forms:
            del new[form]
    if IMPERIAL.search(case.source):
        return lost, {}
    return lost, {
        value: place
        for value, place in new.items()
        if not number_words.is_in(value, case.source, case.source_language)
    }


def _is_rewritten(value: str, place: Stretch, other: str, case: Case) -> bool:
    if _within(CLOCK, case.source, place):
        return len(other) < 3 or "." in other
    if _within(DECADE, case.source, place):
        return value[-2:] == other[-2:] or other in ("19", "20", "21")
    if languages.primary(case.language) in ("th", "lo", "km") and value.isdigit() and len(value) == 4:
        return other == str(int(value) + BUDDHIST_ERA)
    if len(other) == 4 and other[2:] == value and case.source[place[0] - 1] in "-–/":
        return True  # 1950–53
    figures, others = value.replace(".", "").strip("0"), other.replace(".", "").strip("0")
    if SCALE.match(case.source, place[1]):
        return others in figures  # 1.5 million is 15 lakh, and 120 million is 1億2000万.
    if len(value) > 3 and "." not in value:  # 25,000 is 25 thousand, or 2万5000.
        is_scaled = len(value) - len(other.partition(".")[0]) >= 3
        return others in figures and (is_scaled or not languages.uses_spaces(case.language))
    return other in DIGITS.findall(case.source[slice(*place)]) and "." in value


def _is_in_pieces(written: str, numbers: Numbers) -> bool:
    """`[1,2]` is no fraction."""
    pieces = DIGITS.findall(written)
    return len(pieces) > 1 and all(piece in numbers for piece in pieces)


def _is_free(value: str, place: Stretch, case: Case) -> bool:
    """Whether it is there in words, or is of a kind that may be."""
    return (
        number_words.is_in(value, case.target, case.language)
        or any(_within(pattern, case.source, place) for pattern in (CLOCK, DECADE, IMPERIAL))
        or (value == "1" and bool(SCALE.match(case.source, place[1])))
    )


def _may_stand_for_a_word(value: str, source: str) -> bool:
    """`a week`, `March` and `half` become small numbers, and `two dozen` or `a million` any."""
    return value in ("1", "2") or number_words.has_quantity(source)


def _within(pattern: re.Pattern[str], passage: str, place: Stretch) -> bool:
    return any(match.start() < place[1] and place[0] < match.end() for match in pattern.finditer(passage))
