"""Fills in the letters that a model has no token for.

T5 learnt to write <unk> wherever its vocabulary lacks a letter: `c<unk>ur`, `<unk> ce stade`. Leaving the
gap out gives `cur`, and forbidding it changes the word (`maïs` becomes `mammifère`). The neighbours tell
which letter it was.
"""

import regex

from mtengine import languages

GAP = "\ufffd"

# For each letter, what comes before the gap and after it. The first that fits is taken.
CONTEXTS = {
    "fr": (
        ("À", r"(?<!\S)", r" \w"),
        ("Ç", r"(?<!\w)", r"a\b"),
        ("Ê", r"(?<!\w)", r"t(?:es|res?)\b"),
        ("ë", r"(?<=[ao])", r"l"),
        ("ë", r"(?<=gu|no)", r"s?\b"),
        ("ï", r"(?<=[aou])", r"\w"),
        ("œ", "", r"u|il"),
    ),
    "de": (
        ("Ä", r"(?<!\w)", r"hn|lt|nd|ng|qu|rg|rz|u"),
        ("Ö", r"(?<!\w)", r"ff|ko|l|rt|st"),
    ),
    "ro": (
        ("Ș", r"(?<!\w)", r"i\b|co|ti"),
        ("Ț", r"(?<!\w)", r"[aă]r|in"),
    ),
}


def fill_gaps(text: str, language: str) -> str:
    if GAP in text:
        for letter, before, after in CONTEXTS.get(languages.primary(language), ()):
            text = regex.sub(f"{before}{GAP}(?={after})", letter, text)
    return text


def close_gaps(text: str) -> str:
    return " ".join(text.replace(GAP, "").split())
