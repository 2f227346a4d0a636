"""Sorts the text of cues into spoken words, sounds and changes of speaker."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mtengine.cues import Cue, Span
from mtengine.segmentation.marks import Kind, find_marks
from mtengine.segmentation.punctuation import JOINT, JOINT_MARKS, has_stop

# The standard `re`, as it is faster and this runs on every word.
WORD = re.compile(rf"(?=\S)(?:[^\s{JOINT_MARKS}]++|(?!{JOINT})\S)*+(?:{JOINT})?")
SILENCE_MS = 8000
SILENCE_BEFORE_A_CAPITAL_MS = 2500


@dataclass(slots=True)
class Word:
    text: str
    cue: int
    start: int
    end: int
    stretch: int
    """Shared by words of one cue with nothing but space between them."""


@dataclass
class Speech:
    cues: Sequence[Cue]
    is_document: bool
    is_timed: bool
    """Whether a gap in the times is a silence. A document's times are estimates."""
    turns: list[list[Word]] = field(default_factory=lambda: [[]])
    """Runs of words that no sentence reaches beyond."""
    sounds: list[Span] = field(default_factory=list)
    stretches: int = 0

    def new_turn(self) -> None:
        if self.turns[-1]:
            self.turns.append([])

    def add(self, index: int, text: str, start: int, end: int) -> None:
        between_sentences = not self.turns[-1] or has_stop(self.turns[-1][-1].text)
        for kind, mark_start, mark_end in find_marks(text[start:end], between_sentences, self.is_document):
            if kind is Kind.SPEECH:
                self._add_words(index, text, start + mark_start, start + mark_end)
            elif kind is Kind.SOUND:
                self.sounds.append(Span(index, start + mark_start, start + mark_end))
            else:
                self.new_turn()

    def _add_words(self, index: int, text: str, start: int, end: int) -> None:
        self.stretches += 1
        found = WORD.finditer(text, start, end)
        self.turns[-1] += [Word(word[0], index, word.start(), word.end(), self.stretches) for word in found]


def listen(cues: Sequence[Cue]) -> Speech:
    is_document = any(cue.starts_paragraph for cue in cues)
    has_times = all(cue.start_ms is not None and cue.end_ms is not None for cue in cues)
    speech, speaker = Speech(cues, is_document, is_timed=has_times and not is_document), ""
    for index, cue in enumerate(cues):
        heard = speech.turns[-1] and speech.is_timed
        if cue.starts_paragraph or (heard and _follows_silence(cues[speech.turns[-1][-1].cue], cue)):
            speech.new_turn()
        for name, start, end in _voices(cue):
            if name and name != speaker:
                speaker = name
                speech.new_turn()
            speech.add(index, cue.text, start, end)
    return speech


def gap_ms(before: Cue, after: Cue) -> int:
    return 0 if before.end_ms is None or after.start_ms is None else after.start_ms - before.end_ms


def _follows_silence(before: Cue, cue: Cue) -> bool:
    heading = cue.text[:1].isupper() and before.text[-1:].isalnum()
    return gap_ms(before, cue) >= (SILENCE_BEFORE_A_CAPITAL_MS if heading else SILENCE_MS)


def _voices(cue: Cue) -> Iterator[tuple[str, int, int]]:
    """Each speaker's name and part of the text."""
    if "speaker" not in cue.extras:
        yield "", 0, len(cue.text)
        return
    start = end = 0
    lines = cue.text.split("\n")
    for number, line in enumerate(lines):
        end += len(line) + 1
        if number == len(lines) - 1 or cue.speaker_of(number + 1) != cue.speaker_of(number):
            yield cue.speaker_of(number), start, end - 1
            start = end
