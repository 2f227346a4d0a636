"""Where sentences end, judged from the words on either side of a stop.

sentencex is asked only whether a word is an abbreviation. Given a whole lecture it pairs up
quotation marks, so that one stray mark joins many sentences, and its time grows faster than the text.
"""

from collections.abc import Iterator
from functools import lru_cache

import regex

from mtengine import languages
from mtengine.segmentation.punctuation import CLOSING, STOPS, has_stop
from mtengine.segmentation.speech import Word

OPENING = "\"'“‘«‹([{¿¡"
ENDINGS = frozenset(STOPS + CLOSING)
NEVER_LAST = frozenset(
    "dr mr mrs ms prof e.g i.e vs cf viz mme mlle डॉ प्रो श्री रु".split()  # noqa: SIM905
)
BEFORE_A_NUMBER = frozenset(
    "rs re fig figs eq eqn eqs no nos p pp sec ch chap vol ex approx tab ref thm".split()  # noqa: SIM905
)
# After `the matrix A.` or `etc.`, one of these starts a sentence, where `Kumar` would not.
FIRST_WORDS = frozenset(
    """After All Also An And As At Because But By Each Finally First For Here How However I If In It Let Next
    Now OK Okay On Once Our Right Since So That The Then There Therefore These They This Those To We Well
    What When Which Why With You Alors Ce Cela Donc Elle Et Il La Le Les Mais Nous Vous""".split()  # noqa: SIM905
)
INITIALS = regex.compile(r"(?:\p{L}\p{M}*\.)*\p{L}\p{M}*")
FIRST_WORD = regex.compile(r"\p{L}+")


def sentences(words: list[Word], language: str) -> Iterator[list[Word]]:
    start = 0
    for index in range(len(words) - 1):
        if words[index].text[-1] in ENDINGS and _ends_at(words, start, index, language):
            yield words[start : index + 1]
            start = index + 1
    if words:
        yield words[start:]


def _ends_at(words: list[Word], start: int, index: int, language: str) -> bool:
    word, following = words[index].text, words[index + 1].text
    if not following.strip(STOPS + CLOSING):
        return False  # French sets `»` and `?` off with a space.
    if not word.strip(CLOSING) and index > start:
        word = words[index - 1].text + word
    bare = word.rstrip(CLOSING)
    if not bare or not has_stop(bare):
        return False
    goes_on = following.lstrip(OPENING)[:1].islower()
    if bare.endswith(("..", "…")):
        return not goes_on and index > start
    if bare[-1] != ".":
        # `“why?” he asks`, `n! ways` and `a ? b : c` go on.
        return not (goes_on and bare[-1] in "?!" and (bare != word or len(bare) < 3))
    stem = bare[:-1].lstrip(OPENING)
    numbers_an_item = index == start and stem.isdigit() and words[index].cue == words[index + 1].cue
    return not numbers_an_item and _full_stop_ends(stem, following.lstrip(OPENING), language)


def _full_stop_ends(stem: str, following: str, language: str) -> bool:
    folded = stem.casefold()
    if (folded in NEVER_LAST and stem != "ms") or (folded in BEFORE_A_NUMBER and following[:1].isdigit()):
        return False
    first_word = FIRST_WORD.match(following)
    if first_word and first_word[0] in FIRST_WORDS and following[1:2] != ".":
        return True
    if len(stem) == 1 and stem.islower():
        return following[:1].isupper()
    if stem.islower() and following[:1].isupper() and languages.primary(language) == "en":
        return True  # English has few capitals in mid-sentence, so `etc.`, `no.` or `ms.` ends this one.
    is_initial = INITIALS.fullmatch(stem) and ("." in stem or stem.isupper())
    return not is_initial and not _is_abbreviation(stem, languages.primary(language))


@lru_cache(maxsize=4096)
def _is_abbreviation(stem: str, language: str) -> bool:
    import sentencex

    return stem.isalpha() and len(sentencex.segment(language, f"See {stem}. Kumar")) == 1
