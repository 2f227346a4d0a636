"""Cuts a text into parts that a model translates whole, never inside code or a formula."""

from collections.abc import Iterable
from itertools import pairwise, product

import regex

from mtengine.backends import verbatim
from mtengine.backends.families import Codec
from mtengine.segmentation.sentences import sentences as group_into_sentences
from mtengine.segmentation.speech import WORD, Word

# From the best place to cut to the last resort, which serves scripts without spaces.
JOINTS = (regex.compile(r"[;:,،—–]\s+|[，；：、]"), regex.compile(r"\s+"), regex.compile(r"\X"))


def sentences(text: str, codec: Codec) -> list[str]:
    words = [
        Word(word[0], cue=0, start=word.start(), end=word.end(), stretch=0) for word in WORD.finditer(text)
    ]
    starts = [sentence[0].start for sentence in group_into_sentences(words, codec.source)][1:]
    return _cut(text, _outside_spans(starts, text, codec) if starts else ())


def halves(text: str, codec: Codec) -> list[str]:
    """Two parts, cut at the best joint near the middle. Empty when there is none."""
    for margin, joint in product((len(text) // 4, 0), JOINTS):
        ends = (match.end() for match in joint.finditer(text, margin, len(text) - margin - 1))
        if places := _outside_spans(ends, text, codec):
            return _cut(text, [min(places, key=lambda place: abs(2 * place - len(text)))])
    return []


def _outside_spans(places: Iterable[int], text: str, codec: Codec) -> list[int]:
    inside = {place for span in verbatim.find(text, codec) for place in range(span.start + 1, span.end)}
    return [place for place in places if place not in inside]


def _cut(text: str, places: Iterable[int]) -> list[str]:
    parts = (text[start:end].strip() for start, end in pairwise([0, *places, len(text)]))
    return [part for part in parts if part]
