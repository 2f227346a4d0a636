"""Languages, named by BCP 47 tags."""

from functools import cache

import langcodes

from mtengine.errors import InputError

RIGHT_TO_LEFT_SCRIPTS = frozenset({"Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"})
SCRIPTS_WITHOUT_SPACES = frozenset({"Hani", "Hans", "Hant", "Jpan", "Khmr", "Laoo", "Mymr", "Thai", "Tibt"})
MAX_TAG_LENGTH = 35


@cache
def parse(tag_or_name: str) -> str:
    """The standard tag for `hi`, `HI`, `hin`, `en_GB` or `Hindi`."""
    given = tag_or_name.strip()
    if 0 < len(given) <= MAX_TAG_LENGTH:
        if langcodes.tag_is_valid(given) and langcodes.get(given).language:
            return langcodes.standardize_tag(given)
        found = _named(given)
        if found:
            return found
    raise InputError(
        f"“{given}” is not a language. Give a tag such as hi, ta or pt-BR, or a name such as Hindi."
    )


def _named(given: str) -> str | None:
    try:
        language = langcodes.find(given)
    except LookupError:
        return None
    # `find` also accepts any text that merely starts with a name.
    names = {language.display_name().casefold(), language.autonym().casefold()}
    one_word = len(given.split()) == 1 and given.isalpha() and len(given) > 3
    return language.to_tag() if one_word or given.casefold() in names else None


@cache
def name(tag: str) -> str:
    """The language's name in English."""
    return langcodes.get(tag).display_name()


def primary(tag: str) -> str:
    """The language without its script or region: `pt` for `pt-BR`."""
    return tag.partition("-")[0]


@cache
def script(tag: str) -> str:
    """The ISO 15924 code of the script that the language is usually written in."""
    return langcodes.get(tag).maximize().script or "Latn"


def direction(tag: str) -> str:
    return "rtl" if script(tag) in RIGHT_TO_LEFT_SCRIPTS else "ltr"


def uses_spaces(tag: str) -> bool:
    return script(tag) not in SCRIPTS_WITHOUT_SPACES
