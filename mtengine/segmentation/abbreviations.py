"""Whether a full stop ends a sentence, or only an abbreviation, an initial or an ordinal number.

sentencex is asked only whether a word is an abbreviation. Given a whole lecture it pairs up
quotation marks, so that one stray mark joins many sentences, and its time grows faster than the text.
"""

from functools import lru_cache

import regex

from mtengine.segmentation import brahmic

NEVER_LAST = frozenset("dr mr mrs ms prof e.g i.e vs cf viz mme mlle ດຣ ທ່ານ".split())  # noqa: SIM905
BEFORE_A_NUMBER = frozenset(
    "rs re fig figs eq eqn eqs no nos p pp sec ch chap vol ex approx tab ref thm".split()  # noqa: SIM905
)
# After `the matrix A.` or `etc.`, one of these starts a sentence, where `Kumar` would not.
FIRST_WORDS = frozenset(
    """After All Also An And As At Because But By Each Finally First For Here How However I If In It Let Next
    Now OK Okay On Once Our Right Since So That The Then There Therefore These They This Those To We Well
    What When Which Why With You Alors Ce Cela Donc Elle Et Il La Le Les Mais Nous Vous
    Aber Dann Das Der Die Er Es Ich Sie Und Wir""".split()  # noqa: SIM905
)
ORDINALS_TAKE_A_STOP = frozenset("cs da de et fi hr hu is lv nb nn no pl sk sl sr tr".split())  # noqa: SIM905
INITIALS = regex.compile(r"\p{Lu}\p{M}*|(?:\p{L}\p{M}*\.)+\p{L}\p{M}*")
FIRST_WORD = regex.compile(r"\p{L}+")
# Thai has no full stop except in abbreviations, which it joins to the word before.
THAI = regex.compile(r"\p{Thai}$")


def ends_sentence(stem: str, following: str, language: str) -> bool:
    """For `stem` with a full stop after it. `language` has no script or region."""
    folded = stem.casefold()
    if (folded in NEVER_LAST and stem != "ms") or (folded in BEFORE_A_NUMBER and following[:1].isdigit()):
        return False
    first_word = FIRST_WORD.match(following)
    if first_word and first_word[0] in FIRST_WORDS and following[1:2] != ".":
        return True
    if stem.isdigit():
        return len(stem) > 2 or language not in ORDINALS_TAKE_A_STOP
    if brahmic.LETTER.match(stem[-1:]):
        return not brahmic.is_abbreviation(stem)
    if stem.islower() and following[:1].isupper():
        # Few languages have capitals in mid-sentence, so `etc.`, `no.` or `x.` ends this one.
        return not _is_listed(stem, language) or _is_listed(stem, "en")
    is_short = (len(stem) == 1 and stem.islower()) or INITIALS.fullmatch(stem) or THAI.search(stem)
    return not is_short and not _is_listed(stem, language)


@lru_cache(maxsize=4096)
def _is_listed(stem: str, language: str) -> bool:
    import sentencex

    return stem.isalpha() and len(sentencex.segment(language, f"See {stem}. Kumar")) == 1
