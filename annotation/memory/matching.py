"""Exact and fuzzy matches for a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from annotation.memory import entries, likeness, postings, shelf
from annotation.memory.entries import Entry
from annotation.memory.index import Index

SHOWN = 3
COMPARED = 48
"""How many of the likeliest candidates are read and scored."""
RESERVES = 4
"""Further rounds of that many, for when most of a round has been withdrawn."""


@dataclass(frozen=True)
class Match:
    entry: Entry
    score: int
    copies: int
    """How many of the pairs compared have this source and this translation."""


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
        found: Sequence[Entry] = entries.with_ids(index.language_pair_id, ids[start : start + size])
        yield from found
        if (alive := alive + len(found)) >= size // 2:
            return


def _folded(text: str, candidates: Iterable[Entry]) -> list[Match]:
    groups: dict[tuple[int, str, str], list[Entry]] = {}
    for entry in candidates:
        source = likeness.tidy(entry.source)
        if score := likeness.score(text, source):
            groups.setdefault((score, source, likeness.tidy(entry.target)), []).append(entry)
    matches = (
        Match(max(group, key=lambda entry: entry.standing), score, len(group))
        for (score, *_), group in groups.items()
    )
    return sorted(matches, key=lambda match: (match.score, match.entry.standing), reverse=True)
