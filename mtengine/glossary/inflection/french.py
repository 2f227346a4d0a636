"""Number and gender in every word of a term, verb forms, and articles that elide or contract."""

from mtengine.glossary.inflection.base import Inflection, replaced

CONTRACTED = {"d": "de", "du": "de", "des": "de", "au": "à", "aux": "à", "qu": "que", "s": "se"}
# The reform of 1990 dropped the circumflex on these: `entraîner`, `entrainer`.
SPELLINGS = str.maketrans({"î": "i", "û": "u", "œ": "oe", "æ": "ae"})
PLURALS = {"s": ("",), "ux": ("u",), "aux": ("al", "ail")}
MASCULINES = {
    "e": ("",), "lle": ("l",), "nne": ("n",), "tte": ("t",), "sse": ("s",), "ive": ("if",),
    "euse": ("eux", "eur"), "trice": ("teur",), "ère": ("er",), "ète": ("et",),
    "ngue": ("ng",), "ique": ("ic",), "elle": ("eau",),
}  # fmt: skip
FIRST_GROUP = (
    "e es ent ons ez é ée és ées ant ait ais aient ions iez era erai erons erez eront erait eraient a"
)
VERBS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(FIRST_GROUP.split(), ("er",)),
    **dict.fromkeys(
        [
            "i",
            "ie",
            "is",
            "ies",
            "it",
            "isse",
            "issent",
            "issons",
            "issez",
            "issant",
            "issait",
            "ira",
            "iront",
        ],
        ("ir",),
    ),
    **dict.fromkeys(
        ["uit", "uite", "uits", "uites", "uis", "uise", "uisent", "uisons", "uisez", "uisant", "uira"],
        ("uire",),
    ),
    **dict.fromkeys(["dit", "dite", "dits", "dites", "dise", "disent", "disons", "disez", "dira"], ("dire",)),
    **dict.fromkeys(
        ["prend", "prends", "prennent", "prenons", "prenez", "prenant", "pris", "prise", "prises"],
        ("prendre",),
    ),
    **dict.fromkeys(("eons", "eant", "eait"), ("er",)),
    **dict.fromkeys(("çons", "çant", "çait"), ("cer",)),
}


class French(Inflection):
    silent = frozenset({"le", "la", "les", "l"})

    def spelling(self, word: str) -> str:
        return CONTRACTED.get(word) or word.translate(SPELLINGS)

    def stems(self, word: str) -> set[str]:
        return {word, *replaced(word, PLURALS, shortest=3)}

    def readings(self, word: str) -> set[str]:
        singulars = {word, *replaced(word, PLURALS)}
        masculines = (replaced(singular, MASCULINES, shortest=3) for singular in singulars)
        # `génère` is from `générer`.
        verbs = replaced(word, VERBS, shortest=3) | replaced(word.replace("è", "é"), VERBS, shortest=3)
        return singulars.union(*masculines, verbs)
