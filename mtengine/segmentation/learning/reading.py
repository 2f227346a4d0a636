"""Trains the network that reads the words."""

import random
from collections import Counter
from dataclasses import dataclass
from operator import itemgetter

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from mtengine.segmentation import network
from mtengine.segmentation.learning.prose import Sentence, unscripted
from mtengine.segmentation.weights import Weights

TEACHER = "distilbert/distilbert-base-uncased"
"""Its word vectors tell the network which words are alike, which four hours of speech cannot."""
WORDS, OWN_VECTORS, TEACHER_SIZE, VECTOR_SIZE, HIDDEN_SIZE = 10_000, 800, 128, 32, 48
EPOCHS, WRITTEN_PER_SPOKEN, BATCH, RATE = 60, 3, 1024, 4e-3
DROPOUT, FORGETTING = 0.3, 0.05


@dataclass(frozen=True)
class Lexicon:
    rows: dict[str, int]
    vectors: torch.Tensor


def lexicon(spoken: list[Sentence], written: list[Sentence]) -> Lexicon:
    """The words of the training text, the commonest first, and then the teacher's."""
    tokenizer = Tokenizer.from_file(hf_hub_download(TEACHER, "tokenizer.json"))
    with safe_open(hf_hub_download(TEACHER, "model.safetensors"), "pt") as file:
        table = file.get_tensor("distilbert.embeddings.word_embeddings.weight")
    counts = Counter(network.spelling(word) for sentence in spoken * 5 + written for word in sentence)
    seen = [word for word, count in counts.most_common() if word and count >= 6]
    known = sorted(tokenizer.get_vocab().items(), key=itemgetter(1))
    common = [word for word, _ in known if word.isascii() and word.isalpha()]
    words = list(dict.fromkeys([*network.UNKNOWN, *seen, *common]))[:WORDS]
    pieces = tokenizer.encode_batch(words, add_special_tokens=False)
    vectors = torch.stack([table[each.ids].mean(0) for each in pieces])
    reduced = torch.pca_lowrank(vectors, TEACHER_SIZE)[0]
    return Lexicon({word: row for row, word in enumerate(words)}, reduced / reduced.std())


def fit(words: Lexicon, spoken: list[Sentence], written: list[Sentence]) -> Weights:
    chance, layers = random.Random(0), _layers()
    optimiser = torch.optim.AdamW(layers.values(), RATE, weight_decay=0.1)
    endings = torch.tensor([network.unknown(word) for word in words.rows])
    for epoch in range(EPOCHS):
        optimiser.param_groups[0]["lr"] = RATE * min(1, 2 * (1 - epoch / EPOCHS))
        rows, ends = _epoch(words, spoken + chance.sample(written, WRITTEN_PER_SPOKEN * len(spoken)), chance)
        # Forgetting words teaches it what to do with those it has never seen.
        rows = torch.where(torch.rand(len(rows)) < FORGETTING * (1 + 2 * (rows > 300)), endings[rows], rows)
        for start in range(network.BEFORE, len(rows) - BATCH - network.AFTER, BATCH):
            vectors = _vectors(rows[start - network.BEFORE : start + BATCH + network.AFTER], words, layers)
            found = network.forward(torch.nn.functional.dropout(vectors, DROPOUT), layers)
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(
                found, ends[start : start + BATCH]
            ).backward()
            optimiser.step()
    layers["vectors"] = _vectors(torch.arange(len(words.rows)), words, layers)
    del layers["projection"], layers["own"]
    return Weights(words.rows, {name: layer.detach().numpy() for name, layer in layers.items()})


def _layers() -> dict[str, torch.Tensor]:
    layers = {
        "projection": torch.randn(TEACHER_SIZE, VECTOR_SIZE) / TEACHER_SIZE**0.5 / 2,
        "own": torch.zeros(OWN_VECTORS, VECTOR_SIZE),
        "output": torch.zeros(HIDDEN_SIZE),
        "bias": torch.tensor([-2.8]),
    }
    for depth, taps in enumerate(network.TAPS):
        size = HIDDEN_SIZE if depth else VECTOR_SIZE
        layers[f"layer{depth}"] = torch.randn(len(taps), size, HIDDEN_SIZE) / (len(taps) * size) ** 0.5
        layers[f"bias{depth}"] = torch.zeros(HIDDEN_SIZE)
    return {name: layer.requires_grad_() for name, layer in layers.items()}


def _vectors(rows: torch.Tensor, words: Lexicon, layers: dict[str, torch.Tensor]) -> torch.Tensor:
    own = layers["own"].index_select(0, rows % OWN_VECTORS) * (rows < OWN_VECTORS)[:, None]
    return words.vectors[rows] @ layers["projection"] + own


def _epoch(
    words: Lexicon, sentences: list[Sentence], chance: random.Random
) -> tuple[torch.Tensor, torch.Tensor]:
    chance.shuffle(sentences)
    said = [unscripted(each, chance) if chance.random() < 0.6 else each for each in sentences]
    # Some recognisers write no apostrophes.
    texts = [word.replace("'", "") if chance.random() < 0.1 else word for each in said for word in each]
    ends = [float(index == len(each)) for each in said for index in range(1, len(each) + 1)]
    return torch.tensor(network.look_up(texts, words.rows)), torch.tensor(ends)
