"""How sure the model was of a draft, and of each of its words."""

import math
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import regex

from mtengine.backends.engine import Stretch
from mtengine.backends.families import Codec
from mtengine.backends.runner import Output
from mtengine.backends.steps import Candidate
from mtengine.backends.vocabulary import SPACE
from mtengine.text import UNSPACED

UNSURE_BELOW = 0.3
"""On dev pairs, two in three of the words below it are wrong: see `benchmarks.confidence`."""
# From a word's first letter to its last, so with its apostrophes and hyphens but not the comma after it.
WORD = regex.compile(
    rf"{UNSPACED.pattern}\p{{M}}*|\w(?:(?:(?!{UNSPACED.pattern})\S)*(?!{UNSPACED.pattern})\w)?"
)


def overall(candidate: Candidate) -> int:
    """The geometric mean of its tokens' probabilities, from 1 to 100. 0 if they are unknown."""
    if candidate.flag:
        return 1  # A model is never surer than when it loops.
    if not all(output.log_probs for output in candidate.outputs):
        return 0
    log_probs = [log_prob for output in candidate.outputs for log_prob in output.log_probs]
    return max(round(100 * math.exp(sum(log_probs) / max(len(log_probs), 1))), 1)


def unsure(candidate: Candidate, codec: Codec) -> tuple[Stretch, ...]:
    """Code and terms that were put in afterwards are not the model's words, so they are never unsure."""
    written = [word for output in candidate.outputs for word in _words(output, codec)]
    if all(probability >= UNSURE_BELOW for _, probability in written):
        return ()
    shown = list(WORD.finditer(candidate.text))
    pairs = _same([word for word, _ in written], [word[0] for word in shown])
    return tuple(shown[now].span() for before, now in pairs if written[before][1] < UNSURE_BELOW)


def _words(output: Output, codec: Codec) -> Iterator[tuple[str, float]]:
    """Each word with the probability of all its tokens together."""
    text, shares = "", []
    for number, log_prob in zip(output.ids, output.log_probs, strict=False):
        piece = codec.vocabulary.pieces.get(number, "")
        if piece and piece not in codec.vocabulary.controls:
            text += piece.replace(SPACE, " ")
            shares += [0.0] * (len(piece) - 1) + [log_prob]
    for word in WORD.finditer(text):
        # A word that has no token of its own starts with a bare space, and that is where it is chosen.
        yield word[0], math.exp(sum(shares[max(word.start() - 1, 0) : word.end()]))


def _same(before: Sequence[str], now: Sequence[str]) -> list[tuple[int, int]]:
    if before == now:
        return [(index, index) for index in range(len(now))]
    blocks = SequenceMatcher(None, before, now, autojunk=False).get_matching_blocks()
    return [(block.a + offset, block.b + offset) for block in blocks for offset in range(block.size)]
