"""The sentences that the network reads, made to sound more like a lecturer who has no script."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from mtengine.corpora.reading import read_sentences
from mtengine.segmentation.learning.samples import Token, bare

Sentence = list[str]
# Only sets whose licence lets the weights be shipped: the PSF licence and CC0.
WRITTEN = ("parallel/python-docs/en-fr.train.tsv.gz", "multiparallel/tico19/train.tsv.gz")
OPENINGS = (
    "so|so|so|so|and|and|and|but|now|okay so|and so|and then|all right so|well|okay|i mean|um so|yeah so"
)
CLOSINGS = "right|right|right|okay|okay|and so on|or something|basically|here|if you want|for example"
FILLERS = "you know|you know|uh|uh|um|like|kind of|sort of|basically|actually"


def spoken(words: Iterable[Token]) -> Iterator[Sentence]:
    sentence = []
    for word in words:
        sentence.append(word.text)
        if word.ends_sentence:
            yield sentence
            sentence = []


def written(data: Path) -> list[Sentence]:
    rows = (row for name in WRITTEN for row in read_sentences(data / name, "en"))
    whole = (row for row in rows if row[0].isupper() and row[-1] in ".?" and ". " not in row)
    return [words for row in whole if len(words := [*filter(None, map(bare, row.split()))]) > 3]


def unscripted(sentence: Sentence, chance: random.Random) -> Sentence:
    """With the fillers, repeats and tags of live speech, at random."""
    said = _perhaps(OPENINGS, 0.3 * (sentence[0] not in ("so", "and", "but", "now")), chance)
    for word in sentence[:-1]:
        said += [word] * (1 + (chance.random() < 0.01)) + _perhaps(FILLERS, 0.015, chance)
    return said + sentence[-1:] + _perhaps(CLOSINGS, 0.1, chance)


def _perhaps(phrases: str, share: float, chance: random.Random) -> Sentence:
    return chance.choice(phrases.split("|")).split() if chance.random() < share else []
