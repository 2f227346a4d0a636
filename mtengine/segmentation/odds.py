"""How likely a sentence is to end after each word, where no stop says so."""

from collections.abc import Sequence

import numpy as np

from mtengine import languages
from mtengine.segmentation import clues, network, timing, weights
from mtengine.segmentation.speech import Speech, Word
from mtengine.segmentation.weights import Floats

AT_A_BREAK = 3.0
"""A translation is spread over its source's time, so it should not reach over a sound or a long silence."""
LONG_SILENCE_S = 1.5


def log_odds(words: Sequence[Word], speech: Speech, language: str) -> Floats:
    learnt, texts = weights.load(), [word.text for word in words]
    if languages.primary(language) == "en":
        kind, by_words = "english", network.log_odds(texts, learnt)
    else:
        kind, by_words = "other", np.zeros(len(words))
    layout = timing.layout_of(words, speech)
    evidence = timing.evidence(layout, by_words, learnt.arrays[f"{kind}_phrasing"])
    at_a_break = layout.before_sound | (layout.ends_cue & (layout.silence >= LONG_SILENCE_S))
    learnt_odds: Floats = evidence @ learnt.arrays[f"{kind}_timing"]
    return learnt_odds + clues.bonuses(texts, language) + AT_A_BREAK * at_a_break
