"""Numbers written as words. The lists are model-written."""

import re
from functools import cache

from icu4py.messageformat import MessageFormat

from mtengine import languages, text

# From zero upwards. A slash separates the forms of one number, ordinals among them.
COUNTING = {
    "en": "zero/zeros/zeroes one/first/once/single two/second/twice/both/double three/third/triple "
    "four/fourth five/fifth six/sixth seven/seventh eight/eighth nine/ninth ten/tenth eleven twelve",
    "fr": "zéro/nul/nulle/nuls/nulles un/une/premier/première/unité deux/deuxième/second/seconde/double "
    "trois/troisième quatre/quatrième cinq/cinquième six/sixième sept/septième huit/huitième neuf/neuvième "
    "dix/dixième/dizaine onze douze/douzième",
    "de": "null ein/eins/eine/einen/einem/einer/erste/ersten zwei/zweite/zweiten drei/dritte/dritten "
    "vier/vierte/vierten fünf sechs sieben acht neun zehn elf zwölf",
    "es": "cero un/uno/una/primer/primero/primera dos/segundo/segunda tres/tercer/tercero/tercera cuatro "
    "cinco seis siete ocho nueve diez once doce",
    "hi": "शून्य एक/पहला/पहले/पहली दो/दोनों/दूसरा/दूसरे/दूसरी तीन/तीसरा/तीसरे/तीसरी चार/चौथा/चौथे/चौथी "
    "पाँच/पांच छह/छः सात आठ नौ दस ग्यारह बारह",
    "vi": "không một/nhất/đầu/đơn hai/nhì/đôi ba bốn/tư năm sáu bảy tám chín mười",
}
# These often write ages and counts in words, with too many forms to list. Each has a stem for the tens.
TENS = {"ml": re.compile("പതി[നമ]|പന്ത്ര|[ു്ൻൺ]പത[്ി]"), "my": re.compile("ဆယ")}
LONGEST_SPELT_OUT = 9
"""In digits."""
SMALL = 12
"""Style guides have numbers up to this one written as words."""
QUANTITY = re.compile(
    r"\b(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)t[yi]|hundred"
    r"|thousand|[mb]illion|trillion|dozen|half|halves|quarter|third|fifth|tenth|decade|centur|fortnight|noon"
    r"|midnight|(?:mon|tues|wednes|thurs|fri|satur|sun|mid)day"
    r"|(?-i:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?|Oct|Nov|Dec"
    r"|(?:Septem|Octo|Novem|Decem)ber|[IVX]{2,})\b)",
    re.IGNORECASE,
)


def is_in(value: str, passage: str, language: str) -> bool:
    """Whether `passage` has this number in words."""
    said, known = text.comparable(passage), _values(languages.primary(language))
    if any(known.get(word) == value for word in said.split()):
        return True
    if not value.isdigit() or len(value) > LONGEST_SPELT_OUT:
        return False
    if len(value) == 2 and (tens := TENS.get(languages.primary(language))) and tens.search(passage):
        return True
    spelt = text.comparable(_speller(language).format({"n": int(value)}).replace("\u00ad", ""))
    if languages.uses_spaces(language):
        return f" {spelt} " in f" {said} "
    return spelt.replace(" ", "") in said.replace(" ", "")


def may_be_spelt_out(value: str, language: str) -> bool:
    """Whether it may be there as a word that the lists lack."""
    is_small = value.isdigit() and len(value) < 3 and int(value) <= SMALL
    return is_small and value not in _values(languages.primary(language)).values()


def has_quantity(english: str) -> bool:
    return bool(QUANTITY.search(english))


@cache
def _speller(language: str) -> MessageFormat:
    """ICU spells one form of any number, in English if it lacks the language."""
    return MessageFormat("{n,spellout}", languages.primary(language))


@cache
def _values(language: str) -> dict[str, str]:
    numbers = enumerate(COUNTING.get(language, "").split())
    known = {form: value for value, forms in numbers for form in forms.split("/")}
    return {text.comparable(form): str(value) for form, value in known.items()}
