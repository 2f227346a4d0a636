"""Indic words spelt out as consonants and vowels, so that an ending is the same letters on every stem.

`மரத்தில்` becomes `மஅரஅததஇல`, which ends in `இல`. Unicode lays all nine scripts out alike.
"""

import unicodedata

FIRST, LAST, BLOCK = 0x0900, 0x0D7F, 0x80
CANDRABINDU, ANUSVARA, INHERENT_VOWEL, NUKTA, VIRAMA = 0x01, 0x02, 0x05, 0x3C, 0x4D
CONSONANTS, VOWEL_SIGNS = range(0x15, 0x3A), range(0x3E, 0x4D)
SIGN_TO_VOWEL = 0x38
# Letters with a second form: Malayalam's final consonants and `au`, Bengali's final `t`, Gurmukhi's nasal.
SECOND_FORMS = str.maketrans(
    {"ൺ": "ണ്", "ൻ": "ന്", "ർ": "ര്", "ൽ": "ല്", "ൾ": "ള്", "ം": "മ്", "ൗ": "ൌ", "ৎ": "ত্", "ੰ": "ਂ"}
)


def sounds(word: str) -> str:
    spelt: list[str] = []
    for code in map(ord, unicodedata.normalize("NFC", word).translate(SECOND_FORMS)):
        place = code % BLOCK if FIRST <= code <= LAST else -1
        if place in CONSONANTS:
            spelt += chr(code), chr(code - place + INHERENT_VOWEL)
        elif place in VOWEL_SIGNS:
            spelt[-1:] = chr(code - SIGN_TO_VOWEL)
        elif place == VIRAMA:
            del spelt[-1:]
        elif place != NUKTA:
            spelt.append(chr(code + ANUSVARA - CANDRABINDU if place == CANDRABINDU else code))
    return "".join(spelt)


def is_vowel(sound: str) -> bool:
    return INHERENT_VOWEL <= ord(sound) % BLOCK < CONSONANTS.start


def table(rules: str) -> dict[str, tuple[str, ...]]:
    """From lines such as `ओं एं > अ -`: endings, and what each may be swapped for. `-` is nothing."""
    swaps: dict[str, tuple[str, ...]] = {}
    for line in rules.strip().splitlines():
        endings, replacements = (
            [sounds(each.strip("-")) for each in side.split()] for side in line.split(">")
        )
        for ending in endings:
            swaps[ending] = (*swaps.get(ending, ()), *replacements)
    return swaps
