"""Numbers written as words. The lists are model-written."""

import re
from functools import cache

from mtengine import languages, text

# From zero upwards. A slash separates the forms of one number, ordinals among them.
COUNTING = {
    "en": "zero/zeros/zeroes one/first/once/single two/second/twice/both/double three/third/triple four/fourth five/fifth "
    "six/sixth seven/seventh eight/eighth nine/ninth ten/tenth eleven twelve",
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
ROUND = {
    "fr": {"quinze": 15, "vingt": 20, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60, "cent": 100,
           "mille": 1000, "millier": 1000},
    "de": {"zwanzig": 20, "dreissig": 30, "vierzig": 40, "fünfzig": 50, "hundert": 100, "tausend": 1000},
    "es": {"quince": 15, "veinte": 20, "treinta": 30, "cuarenta": 40, "cincuenta": 50, "cien": 100, "mil": 1000},
    "hi": {"पंद्रह": 15, "बीस": 20, "तीस": 30, "चालीस": 40, "पचास": 50, "सौ": 100, "हजार": 1000, "हज़ार": 1000},
    "vi": {"trăm": 100, "nghìn": 1000, "ngàn": 1000},
}  # fmt: skip
LARGEST_SPELT_OUT = 12
QUANTITY = re.compile(
    r"\b(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)t[yi]|hundred"
    r"|thousand|[mb]illion|trillion|dozen|half|halves|quarter|third|fifth|tenth|decade|centur|fortnight|noon"
    r"|midnight|(?-i:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|[IVX]{2,}\b)|[a-z]{3,6}day)",
    re.IGNORECASE,
)


def values_in(passage: str, language: str) -> set[str]:
    known = _values(languages.primary(language))
    return {known[word] for word in text.comparable(passage).split() if word in known}


def may_be_spelt_out(value: str, language: str) -> bool:
    """Whether it may be there as a word that the lists lack."""
    is_small = value.isdigit() and len(value) < 3 and int(value) <= LARGEST_SPELT_OUT
    return is_small and value not in _values(languages.primary(language)).values()


def has_quantity(english: str) -> bool:
    return bool(QUANTITY.search(english))


@cache
def _values(language: str) -> dict[str, str]:
    numbers = enumerate(COUNTING.get(language, "").split())
    known = {form: value for value, forms in numbers for form in forms.split("/")} | ROUND.get(language, {})
    return {text.comparable(form): str(value) for form, value in known.items()}
