"""Enough French to put one noun or verb in the place of another."""

from dataclasses import dataclass

import regex

VOWEL = regex.compile(r"[aeiouàâéèêëîïôœ]|h(?:yp|yd|isto|omo|eur|um|ori|éri|été|ab|élic)", regex.IGNORECASE)
FEMININE = regex.compile(
    r"(?:[tsxn]ion|gion|aison|té|[^é]e|ée)$|^(?:erreur|valeur|couleur|chaleur|[lh]a(?:rg|ut)eur|longueur"
    r"|profondeur|grandeur|épaisseur|vapeur|clé|clef|loi|main|fin|fois|eau|voix|souris|forêt|leçon|façon)$"
)
MASCULINE = regex.compile(
    r"(?:[^mp]age|ypage|mmage|ège|[èôa]me|[sht]me|amme|[ao]ire|[mè]ètre|type|scope|phone|graphe|gone|[èa]le|ste"
    r"|[mn]bre|[mb]ble|xte|[^n]ice|ule|ode|sque|ycle|ngle|ère)$"
    r"|^(?:côté|comité|groupe|espace|ordre|cadre|centre|filtre|titre|chiffre|terme|volume|signe|test|rôle"
    r"|contrôle|exemple|domaine|principe|symbole|compte|reste|cercle|graphique|pipeline|cache|site|livre)$"
)
# Feminine, though their endings say otherwise.
EXCEPTIONS = frozenset({
    "page", "mémoire", "histoire", "paire", "grammaire", "trajectoire", "liste", "piste", "matrice",
    "cellule", "formule", "molécule", "particule", "virgule", "méthode", "période", "diode", "diagonale",
    "intégrale", "normale", "lumière", "matière", "manière", "frontière", "sphère",
})  # fmt: skip
# What follows one of these does not agree with the head noun.
COMPLEMENT = regex.compile(r" (?:(?:de|du|des|à|au|aux|par|en|sur|pour|sans|avec|avant|arrière)\b|d['’])")
ELIDING = regex.compile(r"\b(?:([Ll])[ea]|([Dd]|[Qq]u)e|(du)|(au)|([Cc]e)) $")


@dataclass(frozen=True, slots=True)
class StandIn:
    """An English word that models always translate the same way."""

    english: str
    french: str


# By whether the noun is feminine, and whether it starts with a vowel.
NOUNS = {
    (False, False): (StandIn("module", "module"), StandIn("document", "document"), StandIn("robot", "robot")),
    (False, True): (StandIn("object", "objet"), StandIn("tool", "outil"), StandIn("element", "élément")),
    (True, False): (StandIn("method", "méthode"), StandIn("machine", "machine"), StandIn("page", "page")),
    (True, True): (StandIn("image", "image"), StandIn("equation", "équation"), StandIn("option", "option")),
}
# Stems, by whether they start with a vowel.
VERBS = {
    False: (StandIn("transport", "transport"), StandIn("consult", "consult"), StandIn("detect", "détect")),
    True: (StandIn("install", "install"), StandIn("attack", "attaqu"), StandIn("adopt", "adopt")),
}
CONJUGATED = r"(e|es|ent|ons|ez|ée?s?|ant|ai[st]|aient|ions|iez|er(?:a|ai[st]?|ons|ez|ont|aient|ions|iez)?)"


def starts_with_vowel(phrase: str) -> bool:
    return bool(VOWEL.match(phrase))


def is_feminine(phrase: str) -> bool:
    """A guess from the ending of its first word."""
    head = phrase.split()[0].lower().rpartition("-")[2]
    singular = head if FEMININE.search(head) else head.removesuffix("s")
    return singular in EXCEPTIONS or bool(FEMININE.search(singular) and not MASCULINE.search(singular))


def plural(phrase: str) -> str:
    complement = COMPLEMENT.search(phrase)
    cut = complement.start() if complement else len(phrase)
    return " ".join(map(_plural, phrase[:cut].split())) + phrase[cut:]


def is_plural(phrase: str) -> bool:
    """`données`, but not `biais` or `poids`."""
    return phrase.split()[0].endswith(("es", "ts", "rs", "ns", "eaux")) and not phrase.startswith("cours")


def conjugated(infinitive: str, ending: str) -> str:
    stem = infinitive.removesuffix("er")
    if ending[0] in "ao":
        stem = regex.sub("c$", "ç", regex.sub("g$", "ge", stem))
    elif ending in {"e", "es", "ent"}:
        stem = regex.sub(r"[eé](?=[^aeiouyx]$)", "è", regex.sub(r"(?<=[ou])y$", "i", stem))
    return stem + ending


def joined(before: str, phrase: str) -> str:
    """`before` and `phrase`, with the last word of the one fitted to a vowel at the start of the other."""
    return (ELIDING.sub(_elided, before) if starts_with_vowel(phrase) else before) + phrase


def _elided(word: regex.Match[str]) -> str:
    article, particle, du, au, ce = word.groups()
    return "de l'" if du else "à l'" if au else f"{ce}t " if ce else f"{article or particle}'"


def _plural(word: str) -> str:
    if word.endswith(("s", "x", "z")) or not word[1:].islower():
        return word
    if word.endswith(("au", "eu")):
        return word + "x"
    return word[:-1] + "ux" if word.endswith("al") else word + "s"
