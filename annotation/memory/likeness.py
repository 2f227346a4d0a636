"""How alike two sentences are, and where they differ."""

import unicodedata

import regex
from rapidfuzz.distance import Indel, Levenshtein

from mtengine.text import UNSPACED

THRESHOLD = 70
EXACT = 100
TOKEN = regex.compile(rf"\s*(?:(?={UNSPACED.pattern})\X|(?:(?!{UNSPACED.pattern})[\w\u200c\u200d])+|\X)")
"""A word, a sign, or one letter of a script without spaces, with the space before it."""


def tidy(text: str) -> str:
    """Two sentences are an exact match if this makes them equal."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    return tidy(text).casefold()


def score(first: str, second: str) -> int:
    """For two tidy sentences: the percentage of characters that need no edit, or 0 below the threshold."""
    if first == second:
        return EXACT
    first, second = first.casefold(), second.casefold()
    length = max(len(first), len(second))
    allowed = length * (EXACT - THRESHOLD) // EXACT
    edits = Levenshtein.distance(first, second, score_cutoff=allowed)
    return 0 if edits > allowed else min(EXACT - 1, EXACT * (length - edits) // length)


def difference(stored: str, wanted: str) -> list[tuple[str, str]]:
    """The words of both sentences in order, in runs that are `same`, `removed` or `added`."""
    old, new = TOKEN.findall(stored), TOKEN.findall(wanted)
    runs: list[tuple[str, str]] = []
    for step in Indel.opcodes([each.lstrip() for each in old], [each.lstrip() for each in new]):
        if step.tag == "delete":
            # What went reads best before what took its place.
            place = len(runs) - bool(runs and runs[-1][0] == "added")
            runs.insert(place, ("removed", "".join(old[step.src_start : step.src_end])))
        else:
            runs.append(
                ("same" if step.tag == "equal" else "added", "".join(new[step.dest_start : step.dest_end]))
            )
    return runs
