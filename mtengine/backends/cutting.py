"""Cuts a text into parts that a model translates whole, never inside code or a formula."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

import regex
import sentencex

from mtengine import languages, protection
from mtengine.backends.families import Codec

INNER_STOP = regex.compile(r"[\p{Sentence_Terminal}…\n].*\w", regex.DOTALL)
# From the best place to cut to the last resort, which serves scripts without spaces.
JOINTS = (regex.compile(r"[;:,،—–]\s+|[，；：、]"), regex.compile(r"\s+"), regex.compile(r"\X"))


def sentences(text: str, codec: Codec) -> list[str]:
    ends: Iterable[int] = ()
    if INNER_STOP.search(text):
        ends = _outside_spans(
            accumulate(map(len, sentencex.segment(languages.primary(codec.source), text))), text, codec
        )
    return _cut(text, ends)


def halves(text: str, codec: Codec) -> list[str]:
    """Two parts, cut at the best joint in the middle half. Empty when there is none."""
    for joint in JOINTS:
        ends = (match.end() for match in joint.finditer(text, len(text) // 4, len(text) * 3 // 4))
        if places := _outside_spans(ends, text, codec):
            return _cut(text, [min(places, key=lambda place: abs(2 * place - len(text)))])
    return []


def _outside_spans(places: Iterable[int], text: str, codec: Codec) -> list[int]:
    inside = {place for span in protection.find(text, codec) for place in range(span.start + 1, span.end)}
    return [place for place in places if place not in inside]


def _cut(text: str, places: Iterable[int]) -> list[str]:
    parts = (text[start:end].strip() for start, end in pairwise([0, *places, len(text)]))
    return [part for part in parts if part]
