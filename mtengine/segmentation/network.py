"""A small convolutional network that reads English words and says where a sentence is likely to end."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import regex

from mtengine.segmentation.weights import Floats, Weights

TAPS = ((-1, 0, 1, 2), (-2, 0, 2), (-3, 0, 3))
"""For each layer, the positions it looks at. Position 0 is the word before the gap."""
BEFORE, AFTER = -sum(taps[0] for taps in TAPS), sum(taps[-1] for taps in TAPS)
ENDINGS = ("ing", "ed", "ly", "al", "er", "ion", "ble", "ive", "ize", "ic", "ss", "s", "")
UNKNOWN = tuple(f"-{ending}" for ending in ENDINGS)
"""The first entries of the vocabulary. A word that is not in it goes by its ending."""
BLOCK = 1024
"""Words at a time, so that the arrays stay in the processor's cache."""
NOT_A_LETTER = regex.compile(r"[^\p{L}\d']+")


def spelling(word: str) -> str:
    """The word as the vocabulary holds it."""
    plain = word.lower()
    if not plain.isalpha():
        plain = NOT_A_LETTER.sub("", plain.replace("’", "'")).strip("'")
    return "0" if plain[:1].isdigit() else plain


def unknown(spelt: str) -> int:
    return next(index for index, ending in enumerate(ENDINGS) if spelt.endswith(ending))


def look_up(words: Sequence[str], vocabulary: Mapping[str, int]) -> list[int]:
    spellings = {word: spelling(word) for word in set(words)}
    rows = {word: vocabulary.get(spelt) or unknown(spelt) for word, spelt in spellings.items()}
    return [rows[word] for word in words]


def log_odds(words: Sequence[str], learnt: Weights) -> Floats:
    """For each word, that a sentence ends after it."""
    padded = np.pad(look_up(words, learnt.vocabulary), (BEFORE, AFTER), constant_values=unknown(""))
    blocks = (padded[start : start + BEFORE + BLOCK + AFTER] for start in range(0, len(words), BLOCK))
    return np.concatenate([forward(learnt.arrays["vectors"][block], learnt.arrays) for block in blocks])


def forward(vectors: Any, layers: Mapping[str, Any]) -> Any:
    """Takes numpy's arrays, or torch's in training. `BEFORE` and `AFTER` words are only context."""
    state = vectors
    for depth, taps in enumerate(TAPS):
        count = len(state) - (taps[-1] - taps[0])
        seen = [state[tap - taps[0] :][:count] for tap in taps]
        total = layers[f"bias{depth}"]
        for part, matrix in zip(seen, layers[f"layer{depth}"], strict=True):
            total = total + part @ matrix
        state = total.clip(min=0) + seen[taps.index(0)] if depth else total.clip(min=0)
    return state @ layers["output"] + layers["bias"]
