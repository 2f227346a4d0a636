"""Which column of a header holds which language."""

import re

from mtengine import languages
from mtengine.errors import InputError

DOC = "doc"
# Also the tags of Indonesian, Maltese and Norwegian, so any other name for those is preferred.
USUALLY_NOT_LANGUAGES = frozenset({"id", "mt", "no"})


def columns_of(language: str, header: list[str]) -> list[int]:
    """The columns that name `language` best: `en` takes `en-GB` only where there is no `en`."""
    ranks = [_rank(cell.strip(), language) for cell in header]
    best = max(ranks, default=0)
    return [index for index, rank in enumerate(ranks) if best and rank == best]


def _rank(cell: str, language: str) -> int:
    tag = _tag(cell)
    if not tag or languages.primary(tag) != languages.primary(language):
        return 0
    if languages.script(tag) != languages.script(language):
        return 0
    if cell.casefold() in USUALLY_NOT_LANGUAGES:
        return 1
    return 3 if tag == language else 2


def _tag(cell: str) -> str | None:
    if cell.casefold() == DOC:
        return None
    for name in (cell, re.sub(r"\(.*\)$", "", cell[:80])):
        try:
            return languages.parse(name)
        except InputError:
            continue
    return None
