"""Cuts what punctuation leaves too long: speech recognition output, and very long sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from mtengine import languages
from mtengine.segmentation.punctuation import has_stop
from mtengine.segmentation.sizes import MAX_WORDS, sizes
from mtengine.segmentation.speech import Speech, Word

LONGEST_SENTENCE = 2 * MAX_WORDS
"""Beyond this, a stop at the end says little: the stretch before it was never punctuated."""


@dataclass(slots=True)
class Run:
    """The words from one stop, speaker or paragraph to the next."""

    words: list[Word]
    sizes: list[int]
    size: int
    is_stopped: bool

    def is_one_sentence(self, among_sentences: bool) -> bool:
        if self.size > MAX_WORDS:
            return self.is_stopped and among_sentences
        # Among punctuated sentences, a heading or a line that is cut off needs no stop.
        is_heading = among_sentences and not self.words[0].text.islower()
        return self.is_stopped or is_heading or len(self.words) == 1


def cut_at_pauses(by_stops: list[list[Word]], speech: Speech, language: str) -> Iterator[list[Word]]:
    """The pieces, in no particular order. A punctuated sentence stays whole up to `MAX_WORDS`."""
    runs = [_run(words, language) for words in by_stops]
    is_punctuated = 2 * sum(run.size for run in runs if run.is_stopped) > sum(run.size for run in runs)
    doubtful = []
    for run in runs:
        if run.size <= MAX_WORDS and run.is_one_sentence(is_punctuated):
            yield run.words
        else:
            doubtful.append(run)
    if not doubtful:
        return
    # These bring in numpy, which a transcript of short sentences never needs.
    from mtengine.segmentation import odds, pieces

    log_odds = odds.log_odds([word for run in doubtful for word in run.words], speech, language)
    for run in doubtful:
        taste = pieces.LONG_SENTENCE if run.is_one_sentence(is_punctuated) else pieces.SPEECH
        cuts = pieces.best_cuts(log_odds[: len(run.words)], run.sizes, taste)
        log_odds = log_odds[len(run.words) :]
        yield from (run.words[start:end] for start, end in pairwise([0, *cuts]))


def _run(words: list[Word], language: str) -> Run:
    counts = sizes(words, language)
    size = sum(counts)
    # Thai marks a question now and then, but not the sentences before it.
    is_stopped = (
        size <= LONGEST_SENTENCE and has_stop(words[-1].text) and languages.script(language) != "Thai"
    )
    return Run(words, counts, size, is_stopped)
