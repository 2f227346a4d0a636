"""Follows each sentence of a transcript into a corrected version of it."""

import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import regex

from mtengine.alignment.sequences import common, tokens
from mtengine.text import WORD

PIECE = regex.compile(rf"{WORD.pattern}|.", regex.DOTALL)
MIN_SHARED = 0.4
"""Of the shorter sentence's words."""


def exact(text: str) -> str:
    """Equal for two sentences that need the same translation."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def heirs(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each old sentence that lives on, the new one that holds most of it. Joined ones share an heir."""
    old, new = list(map(exact, old)), list(map(exact, new))
    in_order = common(old, new)
    found = dict(in_order)
    found |= _moved(old, new, found)
    taken = set(found.values())
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *in_order, (len(old), len(new))]):
        before = {place: old[place] for place in range(i + 1, next_i) if place not in found}
        after = {place: new[place] for place in range(j + 1, next_j) if place not in taken}
        if before and after:
            found |= _reworded(before, after)
    return found


def amended(text: str, before: str, after: str) -> str:
    """`text`, a later version of `before`, with those changes from `before` to `after` that still apply."""
    if exact(text) == exact(before):
        return after
    old, fixed, new = (PIECE.findall(each) for each in (before, after, text))
    kept = dict(common(old, new))
    for change in reversed(SequenceMatcher(None, old, fixed, autojunk=False).get_opcodes()):
        kind, start, end, *replacement = change
        places = [kept.get(i, -2) for i in range(start, end)]
        if kind == "replace" and places == list(range(places[0], places[0] + len(places))) and places[0] >= 0:
            new[places[0] : places[-1] + 1] = fixed[slice(*replacement)]
    return "".join(new)


def _moved(old: Sequence[str], new: Sequence[str], found: dict[int, int]) -> dict[int, int]:
    free: defaultdict[str, deque[int]] = defaultdict(deque)
    for place in sorted(set(range(len(new))) - set(found.values())):
        free[new[place]].append(place)
    return {i: free[text].popleft() for i, text in enumerate(old) if i not in found and free.get(text)}


def _reworded(before: dict[int, str], after: dict[int, str]) -> dict[int, int]:
    (old_owners, old_words), (new_owners, new_words) = _words(before), _words(after)
    old_sizes, new_sizes = Counter(old_owners), Counter(new_owners)
    found: dict[int, int] = {}
    shared = Counter((old_owners[i], new_owners[j]) for i, j in common(old_words, new_words))
    for (i, j), count in shared.most_common():
        if count >= MIN_SHARED * min(old_sizes[i], new_sizes[j]):
            found.setdefault(i, j)
    return found | dict(_in_the_same_place(list(before), list(after), found))


def _words(sentences: dict[int, str]) -> tuple[list[int], list[str]]:
    placed = [(place, word) for place, text in sentences.items() for word in tokens(text)]
    return [place for place, _ in placed], [word for _, word in placed]


def _in_the_same_place(old: list[int], new: list[int], found: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Sentences with hardly a word left are still paired, where as many came as went."""
    old_rank, new_rank = ({place: rank for rank, place in enumerate(side)} for side in (old, new))
    anchors = sorted((old_rank[i], new_rank[j]) for i, j in found.items())
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *anchors, (len(old), len(new))]):
        if next_i - i == next_j - j:
            yield from zip(old[i + 1 : next_i], new[j + 1 : next_j], strict=True)
