"""Exact and fuzzy matches for a sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from annotation.memory import entries, likeness, postings, shelf
from annotation.memory.entries import Entry
from annotation.memory.index import Index

SHOWN = 3
COMPARED = 64
"""How many of the likeliest candidates are read and scored."""
RESERVES = 4
"""Further rounds of that many, for when most of a round has been withdrawn."""


@dataclass(frozen=True)
class Match:
    score: int
    entry: Entry
    copies: int
    """How many of the pairs compared have this translation."""


def find(language_pair_id: int, text: str, *, for_unit: int | None = None) -> tuple[list[Match], bool]:
    """The best matches first, and whether the whole memory was searched. A unit never matches itself."""
    index, is_complete = shelf.current(language_pair_id)
    text = likeness.tidy(text)
    others = (
        entry
        for entry in _candidates(index, text.casefold())
        if for_unit is None or entry.unit_id != for_unit
    )
    return _folded(text, others)[:SHOWN], is_complete


def exact(language_pair_id: int, texts: Iterable[str]) -> dict[str, Entry]:
    """The best exact match for each of `texts` that has one."""
    parts = shelf.complete(language_pair_id).parts
    wanted = {text: likeness.tidy(text) for text in texts}
    ids = {pk for text in wanted.values() for pk in postings.same(parts, text.casefold(), COMPARED)}
    ranked = sorted(entries.with_ids(language_pair_id, list(ids)), key=lambda entry: entry.standing)
    best = {likeness.tidy(entry.source): entry for entry in ranked}
    return {text: best[tidy] for text, tidy in wanted.items() if tidy in best}


def _candidates(index: Index, text: str) -> Iterator[Entry]:
    same = postings.same(index.parts, text, COMPARED)
    ids = list(dict.fromkeys(same + postings.alike(index.parts, text, COMPARED * (1 + RESERVES))))
    size, alive = len(same) + COMPARED, 0
    for start in range(0, len(ids), size):
        found = entries.with_ids(index.language_pair_id, ids[start : start + size])
        yield from found
        if (alive := alive + len(found)) >= size // 2:
            return


def _folded(text: str, candidates: Iterable[Entry]) -> list[Match]:
    """One for each translation, by the best of the pairs that have it."""
    scored = ((likeness.score(text, likeness.tidy(entry.source)), entry) for entry in candidates)
    ranked = sorted((each for each in scored if each[0]), key=lambda each: (each[0], each[1].standing))
    groups: dict[str, list[tuple[int, Entry]]] = {}
    for score, entry in reversed(ranked):
        groups.setdefault(likeness.tidy(entry.target), []).append((score, entry))
    return [Match(*group[0], copies=len(group)) for group in groups.values()]
