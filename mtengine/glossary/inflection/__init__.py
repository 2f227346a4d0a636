"""Which words are forms of which, by language."""

from functools import cache

from mtengine.glossary.inflection.base import Inflection
from mtengine.glossary.inflection.english import English
from mtengine.glossary.inflection.french import French
from mtengine.glossary.inflection.vietnamese import Vietnamese

KNOWN: dict[str, Inflection] = {"en": English(), "fr": French(), "vi": Vietnamese()}


@cache
def of(language: str) -> Inflection:
    return KNOWN.get(language.partition("-")[0]) or Inflection()
