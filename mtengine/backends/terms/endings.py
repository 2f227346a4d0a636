"""Joins a term to the case ending that a model wrote on its placeholder."""

import regex

VIRAMA = "\u0bcd"
VOWEL_SIGNS = dict(zip("அஆஇஈஉஊஎஏஐஒஓ", ("", *"ாிீுூெேைொோ"), strict=True))
FRONT_VOWELS = ("ி", "ீ", "ை", "ே")
# After a placeholder, an ending may start with a hyphen, and with a glide for the digit's sound.
TAMIL_ENDING = regex.compile(r"-?(?:[யவ](?=\p{M}))?(\p{Tamil}+)")
OBLIQUE_CASES = ("ை", "ில்", "ின்", "ிற்", "ிலி", "ால்", "ுக்", "ுட", "ோடு")


def attached(term: str, ending: str) -> str:
    """Hindi's postpositions need nothing. Tamil's endings change with the stem's last sound."""
    tamil = TAMIL_ENDING.fullmatch(ending)
    if not tamil or not regex.match(r"\p{Tamil}", term[-1]):
        return term + ending
    suffix = VOWEL_SIGNS.get(tamil[1][0], tamil[1][0]) + tamil[1][1:]
    if term.endswith(VIRAMA) and suffix.startswith("க்கு"):
        suffix = "ு" + suffix
    if suffix.startswith(tuple(filter(None, VOWEL_SIGNS.values()))):
        return _before_a_vowel(term, suffix) + suffix
    return term[:-2] + "ங்" + suffix if term.endswith("ம்") and suffix.startswith("கள") else term + suffix


def _before_a_vowel(term: str, suffix: str) -> str:
    if term.endswith("ம்") and suffix.startswith(OBLIQUE_CASES):
        return term[:-2] + "த்த"
    if term.endswith((VIRAMA, "ு")):
        return term[:-1]
    return term + ("ய" if term.endswith(FRONT_VOWELS) else "வ")
