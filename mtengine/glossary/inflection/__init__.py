"""Which words are forms of which, by language."""

from functools import cache

from mtengine.glossary.inflection import agglutination, hindi
from mtengine.glossary.inflection.base import Inflection
from mtengine.glossary.inflection.english import English
from mtengine.glossary.inflection.french import French
from mtengine.glossary.inflection.vietnamese import Vietnamese

KNOWN: dict[str, Inflection] = {
    "en": English(),
    "fr": French(),
    "vi": Vietnamese(),
    "hi": hindi.Hindi(),
    "pa": hindi.Declension(hindi.PUNJABI),
    "ur": hindi.Declension(hindi.URDU),
    "bn": agglutination.BENGALI,
    "gu": agglutination.GUJARATI,
    "kn": agglutination.KANNADA,
    "ml": agglutination.MALAYALAM,
    "mr": agglutination.MARATHI,
    "ta": agglutination.TAMIL,
    "te": agglutination.TELUGU,
}


@cache
def of(language: str) -> Inflection:
    return KNOWN.get(language.partition("-")[0]) or Inflection()
