"""Where sentences end, judged from the words on either side of a stop."""

from collections.abc import Iterator

import regex

from mtengine import languages
from mtengine.segmentation import abbreviations
from mtengine.segmentation.punctuation import CLOSING, STOPS, TRAILING, has_stop
from mtengine.segmentation.speech import Word

OPENING = "\"'“‘«‹„([{¿¡"
ENDINGS = frozenset(f"{STOPS}{TRAILING}|")
COMMAS = ",;،，、"
# In scripts without capitals, only such a word shows that the sentence goes on after a quotation.
QUOTATIVE = regex.compile(
    "と(?!ころ|ても|にかく|き|は|も)|って|ဟု|လို့|ဆိုပြီး"
    "|(?:라고|하고|என்று|என்ற|என்றார்|என|ಎಂದು|ಎಂಬ|అని|అంటూ|എന്ന്|എന്ന|असे|असं|असा|कहकर|বলে)$"
)


def sentences(words: list[Word], language: str) -> Iterator[list[Word]]:
    start = 0
    for index in [index for index, word in enumerate(words[:-1]) if word.text[-1] in ENDINGS]:
        if _ends_at(words, start, index, language):
            yield words[start : index + 1]
            start = index + 1
    if words:
        yield words[start:]


def _ends_at(words: list[Word], start: int, index: int, language: str) -> bool:
    word, following = words[index].text, words[index + 1].text
    if not following.strip(STOPS + CLOSING) or following[0] in COMMAS:
        return False  # French sets `»` and `?` off with a space.
    if not word.strip(CLOSING + "|") and index > start:
        word = words[index - 1].text + word
    bare = word.rstrip(TRAILING)
    if not bare.strip("|") or not has_stop(bare) or (bare != word and QUOTATIVE.match(following)):
        return False
    goes_on = following.lstrip(OPENING)[:1].islower()
    if bare.endswith(("..", "…")):
        return not goes_on and index > start
    if bare[-1] != ".":
        # `“why?” he asks`, `n! ways` and `a ? b : c` go on.
        return not (goes_on and bare[-1] in "?!" and (bare != word or len(bare) < 3))
    stem = bare[:-1].lstrip(OPENING)
    numbers_an_item = index == start and stem.isdigit() and words[index].cue == words[index + 1].cue
    return not numbers_an_item and abbreviations.ends_sentence(
        stem, following.lstrip(OPENING), languages.primary(language)
    )
