"""Slips that show in the shape of a sentence: its length, doubled words and last mark."""

import re
from collections.abc import Iterator
from itertools import islice

import regex

from mtengine import languages, text
from mtengine.checks import output
from mtengine.checks.base import Case, Finding
from mtengine.recueing.limits import INDIC_SCRIPTS, OTHER_INDIC
from mtengine.segmentation.punctuation import STOPS, TRAILING

# These double words for emphasis or plurals, as in `धीरे धीरे`, so only the words in NEVER_DOUBLED count.
DOUBLING = OTHER_INDIC | {"vi", "id", "ms", "fil", "ko", "tr", "sw"}
NEVER_DOUBLED = frozenset(
    """का के की को में से ने है हैं था थे थी और कि کا کے کی کو سے نے ہے ہیں اور आहे आणि এবং மற்றும் మరియు ಮತ್ತು અને ਅਤੇ ਹੈ
    của và các những được sẽ với một yang dan dengan untuk ang ng mga""".split()  # noqa: SIM905
)
MAY_BE_DOUBLED = {
    "fr": {"nous", "vous", "très", "faire", "en"},
    "de": {"die", "der", "das", "den", "sie", "sehr"},
    "en": {"that", "had", "very"},
    "ro": {"a", "o", "ai", "au"},
    "nl": {"die", "dat", "je"},
    "es": {"muy"},
}
LONGEST_PHRASE = 4
MOST_REPEATS = 10
KANA = re.compile("[\u3041-\u30ff]")
"""Each is a syllable, and so worth two letters."""
IS_A_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d'’-]*")
EDGE_MARKS = ".,;:!?।۔"
# Thai and Lao end a sentence with a space, and these ask questions with a word.
WITHOUT_STOPS = frozenset({"Thai", "Laoo", "Tibt"})
ASKS_WITHOUT_A_MARK = frozenset({"ja", "my", "km", "el"})
TAG_QUESTION = re.compile(r"\b(?:right|okay|ok|yes|no|yeah)\?$", re.IGNORECASE)
QUESTION_MARKS = "?？؟፧"
ENDINGS = f"{STOPS}|:：;；።"
# A stop before a closing remark in brackets still ends the sentence.
ASIDE = re.compile(rf"[{re.escape(STOPS)}]\W*[(\[（][^()\[\]]*[)\]）]\s*$")
AFTER_THE_END = f"{TRAILING} \t\n\u00a0\u202f\u200b\u200c\u200d\u200e\u200f*"


class LengthCheck:
    id = "length"
    problems = ("too-short", "too-long")

    def find(self, case: Case) -> Iterator[Finding]:
        target = KANA.sub("..", case.target)
        is_short = output.is_too_short(case.source, target)
        if is_short or output.is_too_long(case.source, target):
            percent = round(100 * output.size(target) / max(1, output.size(case.source)))
            yield Finding("too-short" if is_short else "too-long", {"percent": percent}, about=case.target)


class RepeatsCheck:
    id = "repeats"
    problems = ("repeated",)

    def find(self, case: Case) -> Iterator[Finding]:
        words = case.target.casefold().split()
        for at, size in islice(_repeats(words), MOST_REPEATS):
            phrase = words[at : at + size]
            if _is_a_slip(phrase, words[at + 2 * size : at + 2 * size + 1], case):
                places = [word.span() for word in re.finditer(r"\S+", case.target)]
                start, middle, end = places[at][0], places[at + size - 1][1], places[at + 2 * size - 1][1]
                yield Finding("repeated", {"target": case.target[start:middle]}, in_target=[(start, end)])
        if not languages.uses_spaces(case.language) and output.loops(case.source, case.target):
            loop = max(output.REPEAT.finditer(case.target), key=lambda match: len(match[0]), default=None)
            if loop:
                yield Finding("repeated", {"target": loop[1] or loop[2]}, in_target=[loop.span()])


class EndingCheck:
    id = "ending"
    problems = ("no-stop", "no-question-mark", "added-question-mark")

    def find(self, case: Case) -> Iterator[Finding]:
        source, target = case.source.rstrip(AFTER_THE_END), case.target.rstrip(AFTER_THE_END)
        if not source or not target or languages.script(case.language) in WITHOUT_STOPS:
            return
        values = {"source": source[-1]}
        places = [(len(source) - 1, len(source))], [(len(target) - 1, len(target))]
        was_asked, is_asked = (any(map(each.__contains__, QUESTION_MARKS)) for each in (source, target))
        if source[-1] in QUESTION_MARKS and not is_asked:
            if languages.primary(case.language) not in ASKS_WITHOUT_A_MARK and not TAG_QUESTION.search(
                source
            ):
                yield Finding("no-question-mark", values, *places)
        elif source[-1] in STOPS and target[-1] not in ENDINGS and not ASIDE.search(case.target):
            yield Finding("no-stop", values, *places)
        elif source[-1] in STOPS and target[-1] in QUESTION_MARKS and not was_asked:
            yield Finding("added-question-mark", values, *places)


def _repeats(words: list[str]) -> Iterator[tuple[int, int]]:
    """Where a phrase is followed by itself, and how many words it has."""
    bare, last = [word.rstrip(EDGE_MARKS) for word in words], dict[str, int]()
    for at, word in enumerate(bare):
        size = at - last.get(word, -LONGEST_PHRASE - 1)
        if size <= LONGEST_PHRASE and words[at - size : at] == [
            *words[at : at + size - 1],
            *bare[at + size - 1 : at + size],
        ]:
            yield at - size, size
        last[word] = at


def _is_a_slip(phrase: list[str], following: list[str], case: Case) -> bool:
    language = languages.primary(case.language)
    if not all(IS_A_WORD.fullmatch(word) for word in phrase) or any(
        _repeats(text.words(case.source.casefold()))
    ):
        return False
    if len(phrase) > 1 or following == phrase:
        return True
    if (
        language in DOUBLING
        or languages.script(language) in INDIC_SCRIPTS
        or not languages.uses_spaces(language)
    ):
        return phrase[0] in NEVER_DOUBLED
    return phrase[0] not in MAY_BE_DOUBLED.get(language, ())
