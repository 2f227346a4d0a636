"""Faults in a model's output that show without a reference."""

import re
import unicodedata
from collections import Counter
from functools import cache

import regex

from mtengine import languages, text

LETTER = regex.compile(r"\p{L}")
# Chinese, Japanese and Korean say in one character what an alphabet says in about three.
DENSE = regex.compile(r"[\p{Han}\p{Hangul}]")
# A phrase three times running, or a long one twice.
REPEAT = re.compile(r"(.{1,60}?)\1{2,}|(.{20,120}?)\2+")
MIN_LOOP_LENGTH = 12
NUMBER = regex.compile(
    r"(?P<grouped>[1-9]\d{0,2}(?P<mark>[,.'’\s])(?:\d\d(?P=mark))*\d{3}(?:(?P=mark)\d{3})*)(?!\d)"
    r"(?:[.,](?P<fraction>\d+))?"
    r"|(?<!\d[.,])(?P<whole>\d+)[.,٫](?P<fraction>\d+)(?![.,]?\d)"
    r"|(?P<whole>\d+)"
)
OTHER_DIGIT = re.compile(r"[^\D0-9]")
UNICODE_SCRIPTS = {
    "Aran": ("Arab",),
    "Hans": ("Hani",),
    "Hant": ("Hani",),
    "Jpan": ("Hani", "Hira", "Kana"),
    "Kore": ("Hang", "Hani"),
}


def is_empty(source: str, output: str) -> bool:
    return bool(text.WORD.search(source)) and not text.WORD.search(output)


def loops(source: str, output: str) -> bool:
    """Whether the output repeats itself far more than the source does."""
    repeated = _repeated_length(output)
    return repeated >= MIN_LOOP_LENGTH and repeated > 3 * _repeated_length(source)


def changes_numbers(source: str, output: str) -> bool:
    """Whether a number is lost, or a large one made up. A small one may stand for a word such as `two`."""
    before, after = _numbers(source), _numbers(output)
    return bool(before - after) or any(map(_is_large, after.keys() - before.keys()))


def loses_a_large_number(source: str, output: str) -> bool:
    """The part of `changes_numbers` that is sure enough to show to a translator."""
    large = set(filter(_is_large, _numbers(source)))
    return bool(large and large - _numbers(output).keys())


def wrong_script(source: str, output: str, language: str) -> bool:
    """Names and terms may be copied from the source, but not a whole sentence of them."""
    own = letters_of(languages.script(language))
    words = [word for word in text.words(output) if LETTER.search(word)]
    right = sum(len(own.findall(word)) for word in words)
    copied = set(text.words(source.casefold()))
    foreign = sum(len(word) for word in words if not own.search(word) and word.casefold() not in copied)
    return foreign > right or (not right and sum(word.islower() for word in words) >= 2)


def is_too_long(source: str, output: str) -> bool:
    return size(output) > 2.5 * size(source) + 15


def is_too_short(source: str, output: str) -> bool:
    return size(output) < 0.6 * size(source) - 10


def numbers_in(passage: str) -> list[tuple[str, tuple[int, int]]]:
    """Each number and its place. The value is written one way, whatever the digits and separators."""
    western = OTHER_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], 0)), passage)
    return [(_value(match), match.span()) for match in NUMBER.finditer(western)]


def size(passage: str) -> int:
    return len(passage) + 2 * len(DENSE.findall(passage))


def _repeated_length(passage: str) -> int:
    plain = text.comparable(passage).replace(" 000", "") + " "  # A billion is no loop.
    return max((len(match[0]) for match in REPEAT.finditer(plain)), default=0)


def _numbers(passage: str) -> Counter[str]:
    return Counter(value for value, _ in numbers_in(passage))


def _is_large(number: str) -> bool:
    return len(number) > 2


def _value(number: regex.Match[str]) -> str:
    whole = (number["whole"] or number["grouped"].replace(number["mark"], "")).lstrip("0") or "0"
    return f"{whole}.{number['fraction']}" if number["fraction"] else whole


@cache
def letters_of(script: str) -> regex.Pattern[str]:
    classes = "".join(rf"\p{{Script={name}}}" for name in UNICODE_SCRIPTS.get(script, (script,)))
    try:
        return regex.compile(f"[{classes}]")
    except regex.error:
        return LETTER  # A script that Unicode has no name for cannot be judged.
