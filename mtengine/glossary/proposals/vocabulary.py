"""English words that say nothing of a lecture's subject. The lists are model-written."""

from functools import lru_cache
from importlib.resources import files

from mtengine.glossary.inflection.english import infinitives, singulars


def _listed(name: str) -> frozenset[str]:
    return frozenset(files(__package__).joinpath(name).read_text("utf-8").split())


NEVER_IN_A_TERM = _listed("never-in-a-term.txt")
"""Function words, and the verbs and adjectives that go with any noun."""
EVERYDAY = _listed("everyday.txt")
"""No terms by themselves, though they are in many: `learning rate`."""
ALSO_IN_TERMS = frozenset(
    {"anomaly", "assembly", "family", "supply", "fully", "early", "linearly", "monopoly"}
)
BEFORE_A_NOUN = frozenset({
    "a", "an", "the", "this", "these", "those", "our", "your", "its", "their", "my", "each", "every", "any",
    "some", "of", "for", "with", "in", "same", "own", "new", "first", "two", "all", "called", "as", "on",
})  # fmt: skip


@lru_cache(maxsize=20_000)
def is_everyday(word: str) -> bool:
    return not EVERYDAY.isdisjoint({word, *singulars(word), *infinitives(word)})
