"""Punctuated lectures made to look like a recogniser's output, with the true sentence ends kept aside."""

import csv
import math
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from operator import attrgetter
from pathlib import Path

import regex

from mtengine import formats
from mtengine.cues import Cue
from mtengine.errors import InputError
from mtengine.segmentation.sentences import sentences
from mtengine.segmentation.speech import listen

TOKEN = regex.compile(r"\S+")
PUNCTUATION = regex.compile(r"(?!(?<=\p{L})['’]\p{L})\p{P}")


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    ends_sentence: bool
    cue: int
    line: int
    start_ms: int
    end_ms: int


@dataclass(frozen=True)
class Sample:
    cues: list[Cue]
    ends: list[bool]
    """For each word of the cues, whether a sentence or a sound ends with it."""


def lectures(
    folder: Path, split: str, language: str = "en"
) -> Iterator[tuple[dict[str, str], Sequence[Cue]]]:
    """The row in `index.tsv` and the cues of each lecture of a split."""
    with (folder / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["split"] == split]
    for row in rows:
        for path in (folder / language).glob(f"{row['doc']}.*"):
            try:
                cues = formats.read(path.read_bytes(), path.name).cues
            except InputError as error:
                print(f"Left out: {error}", file=sys.stderr)
            else:
                yield row, cues


def bare(word: str) -> str:
    return PUNCTUATION.sub("", word).lower()


def tokens(cues: Sequence[Cue], language: str = "en") -> list[Token]:
    """The words without punctuation or capitals. A sound loses its brackets like anything else."""
    speech = listen(cues)
    lasts = [sentence[-1] for turn in speech.turns for sentence in sentences(turn, language)]
    ends = {(last.cue, last.end) for last in lasts} | {(sound.cue, sound.end) for sound in speech.sounds}
    found: list[Token] = []
    for index, cue in enumerate(cues):
        start, pace = cue.start_ms or 0, ((cue.end_ms or 0) - (cue.start_ms or 0)) / max(1, len(cue.text))
        for word in TOKEN.finditer(cue.text):
            is_end, line = (index, word.end()) in ends, cue.text.count("\n", 0, word.start())
            if text := bare(word[0]):
                found.append(
                    Token(text, is_end, index, line, *(start + round(pace * at) for at in word.span()))
                )
            elif found and is_end:
                found[-1] = replace(found[-1], ends_sentence=True)
    return found


def as_captioned(words: list[Token]) -> Sample:
    """The cues, lines and times of the original."""
    cues = []
    for said in (list(group) for _, group in groupby(words, attrgetter("cue"))):
        lines = (" ".join(word.text for word in line) for _, line in groupby(said, attrgetter("line")))
        cues.append(Cue("\n".join(lines), said[0].start_ms, said[-1].end_ms))
    return Sample(cues, [word.ends_sentence for word in words])


def reflowed(
    words: list[Token], width: int, lines: int = 1, phrasing: float = 0, pause_ms: float = math.inf
) -> Sample:
    """Cues that end when full, at a pause over `pause_ms`, and at the share `phrasing` of sentence ends."""
    chance, line, used = random.Random(width + len(words)), 0, 0
    placed: list[Token] = []
    for word in words:
        if used and word.start_ms - placed[-1].end_ms > pause_ms:
            line, used = (line // lines + 1) * lines, 0
        if used and used + len(word.text) > width:
            line, used = line + 1, 0
        placed.append(replace(word, cue=line // lines, line=line))
        used += len(word.text) + 1
        if word.ends_sentence and chance.random() < phrasing:
            line, used = (line // lines + 1) * lines, 0
    return as_captioned(placed)


def hesitant(words: list[Token]) -> list[Token]:
    """With pauses in mid-sentence too, as a speaker without a script makes them."""
    chance, delay, slowed = random.Random(len(words)), 0, []
    for word in words:
        slowed.append(replace(word, start_ms=word.start_ms + delay, end_ms=word.end_ms + delay))
        if chance.random() < (0.3 if word.ends_sentence else 0.08):
            delay += round(chance.expovariate(1 / 600))
    return slowed


def touching(sample: Sample) -> Sample:
    """Each cue lasts until the next, so that no pause shows between them."""
    cues = [replace(cue, end_ms=following.start_ms) for cue, following in pairwise(sample.cues)]
    return replace(sample, cues=cues + sample.cues[-1:])


def untimed(sample: Sample) -> Sample:
    return replace(sample, cues=[Cue(cue.text, None, None) for cue in sample.cues])


def as_paragraph(words: list[Token]) -> Sample:
    paragraph = Cue(" ".join(word.text for word in words), None, None, {"paragraph": ""})
    return Sample([paragraph], [word.ends_sentence for word in words])
