"""Rebuilds `weights.npz` from the training splits of hf-course, python-docs and tico19.

python -m mtengine.segmentation.learning DATA_FOLDER
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from mtengine.segmentation import network, weights
from mtengine.segmentation.learning import prose, reading, samples, weighing
from mtengine.segmentation.learning.samples import Token
from mtengine.segmentation.weights import Floats, Weights


def learn(data: Path) -> Weights:
    lectures = [samples.tokens(cues) for _, cues in samples.lectures(data / "lectures/hf-course", "train")]
    written = prose.written(data)
    lexicon = reading.lexicon(_sentences(lectures), written)
    # The network is too sure of lectures that it has read, so its weight is fitted on others.
    half = len(lectures) * 3 // 5
    trial = reading.fit(lexicon, _sentences(lectures[:half]), written)
    learnt = reading.fit(lexicon, _sentences(lectures), written)
    opinions: dict[str, list[tuple[list[Token], Floats]]] = {
        "english": [(words, _read(words, trial)) for words in lectures[half:]],
        "other": [(words, np.zeros(len(words))) for words in lectures],
    }
    for kind, cases in opinions.items():
        learnt.arrays[f"{kind}_phrasing"], learnt.arrays[f"{kind}_timing"] = weighing.fit(cases)
    return learnt


def _sentences(lectures: list[list[Token]]) -> list[prose.Sentence]:
    return [sentence for words in lectures for sentence in prose.spoken(words)]


def _read(words: list[Token], learnt: Weights) -> Floats:
    return network.log_odds([word.text for word in words], learnt)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    weights.save(learn(parser.parse_args().data))
