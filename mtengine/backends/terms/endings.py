"""Joins a term to the case ending that a model wrote on its placeholder."""

import regex

VIRAMA = "\u0bcd"
VOWEL_SIGNS = dict(zip("ஆஇஈஉஊஎஏஐஒஓ", "ாிீுூெேைொோ", strict=True))
FRONT_VOWELS = ("ி", "ீ", "ை", "ே")
# After a placeholder, an ending may start with a hyphen, and with a glide for the digit's sound.
TAMIL_ENDING = regex.compile(r"-?(?:[யவ](?=\p{M}))?(\p{Tamil}+)")
DOUBLING = regex.compile(rf"[^{VIRAMA}][டற]ு$")
OBLIQUE_CASES = ("ை", "ில்", "ின்", "ிற்", "ிலி", "ால்", "ுக்", "ுட", "ோடு")


def attached(term: str, ending: str) -> str:
    """Hindi's plurals and Tamil's cases change the stem's last sound. Any other ending is just added."""
    if (tamil := TAMIL_ENDING.fullmatch(ending)) and regex.match(r"\p{Tamil}", term[-1]):
        return _in_tamil(term, tamil[1])
    if term.endswith("ी") and (plural := regex.fullmatch("य?(ों|ाँ|ां)", ending)):
        return f"{term[:-1]}िय{plural[1]}"
    return term[:-1] + ending if term.endswith("ा") and ending == "ों" else term + ending


def _in_tamil(term: str, ending: str) -> str:
    suffix = VOWEL_SIGNS.get(ending[0], ending[0]) + ending[1:]
    if suffix in {"ல்", "ன்"}:
        suffix = "ி" + suffix
    elif suffix.startswith("க்க") and term.endswith((VIRAMA, "ு")):
        suffix = "ு" + suffix
    if suffix[:1] in VOWEL_SIGNS.values():
        return _before_a_vowel(term, suffix) + suffix
    return term[:-2] + "ங்" + suffix if term.endswith("ம்") and suffix.startswith("கள") else term + suffix


def _before_a_vowel(term: str, suffix: str) -> str:
    if suffix.startswith(OBLIQUE_CASES) and term.endswith("ம்"):
        return term[:-2] + "த்த"
    if suffix.startswith(OBLIQUE_CASES) and DOUBLING.search(term):
        return f"{term[:-1]}{VIRAMA}{term[-2]}"
    if term.endswith((VIRAMA, "ு")):
        return term[:-1]
    return term + ("ய" if term.endswith(FRONT_VOWELS) else "வ")
