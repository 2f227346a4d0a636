"""How many words a text counts for, in scripts with and without spaces."""

from collections.abc import Sequence
from functools import lru_cache

from mtengine import languages, text
from mtengine.segmentation.speech import Word

MAX_WORDS = 60
CHARACTERS_PER_WORD = {"Hani": 2, "Hans": 2, "Hant": 2, "Jpan": 3, "Laoo": 6, "Thai": 6}
CHARACTERS_PER_SPELT_WORD = 9


def sizes(words: Sequence[Word], language: str) -> list[int]:
    """`it's` and `np.array` count as two, so that `MAX_WORDS` holds however words are counted."""
    if languages.uses_spaces(language):
        return [1 if word.text.isalnum() else _parts(word.text) for word in words]
    characters = CHARACTERS_PER_WORD.get(languages.script(language), CHARACTERS_PER_SPELT_WORD)
    return [_parts(word.text) if word.text.isascii() else len(word.text) // characters or 1 for word in words]


@lru_cache(maxsize=4096)
def _parts(word: str) -> int:
    return len(text.words(word)) or 1
