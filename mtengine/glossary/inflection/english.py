"""Plurals and verb forms. `train` finds `training`, but `training` does not find `train`."""

import re

from mtengine.glossary.inflection.base import Inflection, replaced

PLURALS = {
    "ies": ("y",), "ses": ("s", "sis"), "xes": ("x", "xis"), "zes": ("z",), "zzes": ("z",), "ches": ("ch",),
    "shes": ("sh",), "oes": ("o",), "lves": ("lf",), "eaves": ("eaf",), "trices": ("trix",),
    "dices": ("dex", "dix"), "tices": ("tex",), "men": ("man",), "children": ("child",), "ae": ("a",),
}  # fmt: skip
IRREGULAR_PLURALS = {
    "children": "child", "men": "man", "people": "person", "feet": "foot", "teeth": "tooth", "mice": "mouse",
    "knives": "knife", "wives": "wife", "criteria": "criterion", "phenomena": "phenomenon", "axes": "axis",
    "corpora": "corpus", "maxima": "maximum", "minima": "minimum", "optima": "optimum", "radii": "radius",
    "nuclei": "nucleus", "spectra": "spectrum", "stimuli": "stimulus", "bacteria": "bacterium",
    "momenta": "momentum", "quanta": "quantum", "equilibria": "equilibrium", "automata": "automaton",
    "loci": "locus", "foci": "focus", "moduli": "modulus", "fungi": "fungus", "strata": "stratum",
}  # fmt: skip
IRREGULAR_VERBS = {
    "ran": "run", "built": "build", "fed": "feed", "froze": "freeze", "frozen": "freeze", "learnt": "learn",
    "wrote": "write", "written": "write", "chose": "choose", "chosen": "choose", "drew": "draw",
    "drawn": "draw", "grew": "grow", "grown": "grow", "threw": "throw", "thrown": "throw", "sent": "send",
    "kept": "keep", "held": "hold", "taught": "teach", "caught": "catch", "broke": "break",
    "broken": "break", "hid": "hide", "hidden": "hide", "shown": "show", "proven": "prove",
    "overrode": "override", "overridden": "override", "shrank": "shrink", "shrunk": "shrink",
}  # fmt: skip
# They look inflected and are words of their own.
UNINFLECTED = frozenset({
    "news", "lens", "series", "species", "bias", "canvas", "alias", "atlas", "does", "has", "was", "his",
    "its", "yes", "always", "perhaps",
    "physics", "statistics", "economics", "politics", "mechanics", "dynamics", "meaning", "evening",
    "morning", "during", "ceiling", "nothing", "being", "united", "need", "seed", "feed",
})  # fmt: skip
VERB = re.compile(r"(.*[aeiouy].*?)(?:ed|ing)")
# `coding` is from `code` and never from `cod`, which would double its last letter.
SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=(?:e|es|ed|ing|ers?|ations?)$)|(?<=\w{3}o)u(?=r(?:s|ed|ing)?$)")
NOUN = "#"
"""Marks a stem that only a noun's two numbers share: `weights` finds `weight`, and not `weighted`."""
NAME = "="
"""Marks a stem that only a plural shares: `rust` does not find `rusted`, nor `Datasets` `dataset`."""


class English(Inflection):
    def spelling(self, word: str) -> str:
        return BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", word)

    def stems(self, word: str) -> set[str]:
        return {word, *(NOUN + singular for singular in singulars(word))}

    def name_stems(self, word: str) -> set[str]:
        return {NAME + word}

    def readings(self, word: str) -> set[str]:
        nouns = {word, *singulars(word)}
        return {*nouns, NOUN + word, *(NAME + noun for noun in nouns), *infinitives(word)}


def singulars(word: str) -> set[str]:
    if word in UNINFLECTED:
        return set()
    found = replaced(word.replace("izes", "ises").replace("yzes", "yses"), PLURALS, shortest=1)
    if word.endswith("s") and not word.endswith("ss") and len(word) > 2:
        found.add(word[:-1])
    return found | {IRREGULAR_PLURALS[word]} if word in IRREGULAR_PLURALS else found


def infinitives(word: str) -> set[str]:
    if word in IRREGULAR_VERBS:
        return {IRREGULAR_VERBS[word]}
    if word in UNINFLECTED or not (verb := VERB.fullmatch(word)):
        return set()
    stem = verb[1]
    found = {stem + "e"} if SHORT_SYLLABLE.fullmatch(stem) else {stem, stem + "e"}
    if len(stem) > 3 and stem[-1] == stem[-2]:
        found.add(stem[:-1])
    return found | {stem[:-1] + "y"} if word.endswith("ied") else found
