"""Where text may be broken, and where it is best broken."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import regex

from mtengine.text import length

# No-break spaces are left as they were typed.
SPACES = regex.compile(r"[^\S\u00a0\u202f\u2007]+")
HAN_OR_KANA = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
SOUTHEAST_ASIAN = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
BREAK = regex.compile(
    r"(?<![«‹(\[“„¿¡]) (?![?!:;»›)\]”%।॥,.…]+(?:\s|$)|\p{M})"
    r"|(?<=[，。、！？；：\u200b])(?=[\p{L}\p{N}「『（《“])"
    rf"|(?P<han>(?<={HAN_OR_KANA})(?![ぁぃぅぇぉっゃゅょァィゥェォッャュョ々])(?={HAN_OR_KANA}))"
    # Finding words here would take a dictionary. These are places where a syllable surely starts.
    rf"|(?P<syllable>(?<={SOUTHEAST_ASIAN})(?<![เ-ไເ-ໄ])(?=[เ-ไເ-ໄ])|(?<=[ๆໆះ។း၊။་])(?=\p{{L}})(?![ๆໆ]))"
)
FORMULA = regex.compile(r"\$\S[^$]{0,60}(?<=\S)\$|`[^`]{1,60}`")
OPERATORS = frozenset("=+-−×*/<>≈≤≥^")
# Articles, prepositions and conjunctions open a phrase. In most languages the shortest words are such.
OPENER = (
    r"(?:\p{Ll}{1,2}|and|but|for|from|that|the|which|with|aux|avec|car|ces|cette|chaque|dans|des|les|mais|par"
    r"|pour|que|qui|sur|une|das|der|die|ein|eine|mit|und|con|del|las|los|para|por|una)"
)
OPENER_BEFORE = regex.compile(rf"(?<=(?:^| ){OPENER})")
OPENER_AFTER = regex.compile(rf"{OPENER} ")
REACH = 12


class Break(NamedTuple):
    offset: int
    width: int
    """How many characters a reader sees before it."""
    cost: float
    """How many characters of imbalance it is worth to avoid this break."""


def divide(text: str, weights: Sequence[float], room: Sequence[float]) -> list[str]:
    """`text` in parts as long as `weights` say and, where it can be done, no longer than `room`.

    There are fewer parts than weights only if there are too few places to break.
    """
    text = SPACES.sub(" ", text).strip()
    if len(weights) < 2 or not text:
        return [text] if text else []
    breaks = list(_breaks(text))
    count = min(len(weights), len(breaks) + 1)
    cuts = [0, *_cuts(breaks, length(text), weights[:count], room[:count]), len(text)]
    return [text[cuts[part] : cuts[part + 1]].strip(" ") for part in range(count)]


def _cuts(breaks: list[Break], total: int, weights: Sequence[float], room: Sequence[float]) -> Iterator[int]:
    widths = [each.width for each in breaks]
    weight_left, room_left = (list(accumulate(reversed(values)))[::-1] for values in (weights, room))
    first, used = 0, 0
    for part in range(len(weights) - 1):
        # Each later part needs a break of its own.
        last = len(breaks) - (len(weights) - 1 - part)
        ideal = used + (total - used) * weights[part] / weight_left[part]
        nearest = min(max(bisect_left(widths, ideal), first), last)
        fits = (total - 1 - room_left[part + 1], used + room[part])
        near = range(max(first, nearest - REACH), min(last, nearest + REACH) + 1)
        _, best = min((_badness(breaks[at], ideal, *fits), at) for at in near)
        yield breaks[best].offset
        first, used = best + 1, breaks[best].width + 1


def _badness(place: Break, ideal: float, earliest: float, latest: float) -> float:
    overflow = max(0, place.width - latest, earliest - place.width)
    can_fit = earliest <= latest
    return abs(place.width - ideal) + place.cost + (40 + overflow if overflow and can_fit else 0)


def _breaks(text: str) -> Iterator[Break]:
    in_formula = {index for formula in FORMULA.finditer(text) for index in range(*formula.span())}
    position = width = 0
    for found in BREAK.finditer(text):
        if found.start() > position:
            width += length(text[position : found.start()])
            position = found.start()
            yield Break(position, width, 60 if position in in_formula else _cost(text, found))


def _cost(text: str, found: regex.Match[str]) -> float:
    before, after = text[found.start() - 1], text[found.end()]
    if found.lastgroup:
        return 14 if found.lastgroup == "han" else 30
    if before in ".!?…।॥۔。！？":
        return 0
    if before in ",;:，、；：،»)":
        return 2
    if before in OPERATORS or after in OPERATORS or before.isdigit():
        return 22
    if OPENER_BEFORE.match(text, found.start()):
        return 20
    return 8 if OPENER_AFTER.match(text, found.end()) else 13
