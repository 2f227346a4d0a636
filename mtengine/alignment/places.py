"""Places between words, where a text can be divided."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

import regex
from rapidfuzz.distance import Levenshtein

from mtengine.text import GRAPHEME, UNSPACED

CLOSING = regex.compile(r"[\p{Pe}\p{Pf}\p{Term}%…]+(?:\s|$)|[\p{Pe}\p{Pf}，。、！？；：]")
GAP = regex.compile(rf"[\s，。、！？；：]|{UNSPACED.pattern}")
OPENING = regex.compile(r"[\p{Ps}\p{Pi}]")
PAUSE = regex.compile(r"[\p{Term}—–…]")
STOP = regex.compile(r"\p{STerm}")
REACH = 30
PAUSE_BONUS = 0.15
"""Like punctuation on both sides outweighs being this share of the text away."""


def between_words(text: str) -> list[int]:
    """Where each word but the first starts. In scripts without spaces, each character."""
    letters = GRAPHEME.findall(text)
    found, last = [], ""
    for at, before, letter in zip(accumulate(map(len, letters)), letters, letters[1:], strict=False):
        last = last if before.isspace() else before
        is_apart = GAP.match(before) or UNSPACED.match(letter)
        if last and is_apart and not (letter.isspace() or CLOSING.match(text, at) or OPENING.match(last)):
            found.append(at)
    return found


def moved(before: str, after: str, at: int) -> int:
    """The place in `after`, a later version of `before`, that `at` has become. It may be either end."""
    if before == after:
        return at
    rough: float = len(after)
    for change in Levenshtein.opcodes(before, after):
        if change.src_start <= at < change.src_end:
            share = (at - change.src_start) / (change.src_end - change.src_start)
            rough = change.dest_start + share * (change.dest_end - change.dest_start)
    return min([0, *between_words(after), len(after)], key=lambda place: abs(place - rough))


def counterparts(source: str, cuts: Sequence[int], translation: str) -> list[int]:
    """For each place at which `source` may be divided, a guess at where to divide `translation`."""
    options = {place: _ending(translation, place) for place in between_words(translation)}
    in_order = list(options)

    def guess(at: int) -> int:
        share, ending = at / len(source), _ending(source, at)
        middle = bisect_left(in_order, share * len(translation))
        return min(
            in_order[max(0, middle - REACH) : middle + REACH],
            key=lambda place: abs(place / len(translation) - share) - _bonus(ending, options[place]),
            default=len(translation),
        )

    return list(map(guess, cuts))


def _bonus(ending: str, other: str) -> float:
    if not other:
        return 0
    return PAUSE_BONUS * (1 / 3 if not ending else 2 if other == ending == "stop" else 1)


def _ending(text: str, at: int) -> str:
    last = text[:at].rstrip()[-1:]
    return "stop" if STOP.match(last) else "pause" if PAUSE.match(last) else ""
