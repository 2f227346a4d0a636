"""Cuts speech that has no punctuation into pieces that can be translated."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from mtengine import languages
from mtengine.cues import Cue
from mtengine.segmentation.punctuation import has_stop
from mtengine.segmentation.speech import Word, gap_ms

MAX_WORDS = 60
SHORTEST, USUAL, LONGEST = 4, 20, 40
CLEAR_PAUSE_MS = 1500
MS_PER_CHARACTER = 65
CHARACTERS_PER_UNSPACED_WORD = 5

# Recognisers end a cue when its line is full, so the words around a cut tell as much as the times do.
OPENERS = {"so": 2.0, "okay": 2.0, "ok": 2.0, "now": 1.2, "but": 1.6, "and": 0.9, "because": 0.7, "then": 0.4}
OPENERS |= dict.fromkeys(["if", "this", "here", "let's", "we", "i", "it's", "there's", "that's"], 0.5)
DANGLING = frozenset(
    """a an and are as at be because but by can for from have i if in into is my of on or our so that the
    then to very we when where which will with you your""".split()  # noqa: SIM905
)


def cut_at_pauses(words: list[Word], cues: Sequence[Cue], language: str) -> Iterator[list[Word]]:
    """A punctuated sentence stays whole up to `MAX_WORDS`."""
    sizes = [0.0, *accumulate(_sizes(words, language))]
    if sizes[-1] <= MAX_WORDS and has_stop(words[-1].text):
        yield words
        return
    scores = [0.0, *(_score(before, after, cues) for before, after in pairwise(words))]
    for start, end in pairwise([0, *_clear_pauses(words, cues), len(words)]):
        while sizes[end] - sizes[start] > LONGEST and end - start > 1:
            cut = _best_cut(start, end, sizes, scores)
            yield words[start:cut]
            start = cut
        yield words[start:end]


def _sizes(words: list[Word], language: str) -> list[float]:
    if languages.uses_spaces(language):
        return [1] * len(words)
    return [
        1 if word.text.isascii() else max(1, len(word.text) / CHARACTERS_PER_UNSPACED_WORD) for word in words
    ]


def _clear_pauses(words: list[Word], cues: Sequence[Cue]) -> Iterator[int]:
    last = 0
    for index, (before, after) in enumerate(pairwise(words), 1):
        if before.stretch == after.stretch:
            continue
        around_a_sound = after.stretch - before.stretch > 1 or before.cue == after.cue
        paused = gap_ms(cues[before.cue], cues[after.cue]) >= CLEAR_PAUSE_MS and before.text not in DANGLING
        if around_a_sound or (paused and index - last >= SHORTEST):
            yield (last := index)


def _best_cut(start: int, end: int, sizes: list[float], scores: list[float]) -> int:
    def merit(cut: int) -> float:
        size = sizes[cut] - sizes[start]
        if size > LONGEST or min(size, sizes[end] - sizes[cut]) < SHORTEST:
            return -100 - size
        return scores[cut] - ((size - USUAL) / 15) ** 2

    return max(range(start + 1, min(end, start + LONGEST + 1)), key=merit)


def _score(before: Word, after: Word, cues: Sequence[Cue]) -> float:
    """How much the gap between two words is like the end of a sentence."""
    score = OPENERS.get(after.text.lower(), 0.0) + 0.5 * after.text[0].isupper()
    if before.text[-1] in ",;:，；、،":
        score += 2
    elif before.text.lower() in DANGLING:
        score -= 2.5
    if before.cue != after.cue:
        score += 0.6 + 2.5 * min(1, _pause_ms(cues[before.cue], cues[after.cue]) / CLEAR_PAUSE_MS)
    return score


def _pause_ms(before: Cue, after: Cue) -> float:
    """The gap between two cues or, where they touch, some of the time that the words leave over."""
    if before.start_ms is None or after.start_ms is None:
        return 0
    spare = after.start_ms - before.start_ms - MS_PER_CHARACTER * len(before.text)
    return max(0, gap_ms(before, after), spare / 3)
