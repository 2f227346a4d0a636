"""Sets the text of one cue: speaker marks back in place, and balanced lines."""

from dataclasses import dataclass, replace
from math import ceil

from mtengine import languages
from mtengine.cues import Cue, Span
from mtengine.recueing.breaks import divide
from mtengine.segmentation import join_lines
from mtengine.text import length

LINE_LENGTH = 42
LINES_IN_A_CUE = 2
DOUBLE_WIDTH_SCRIPTS = frozenset({"Hani", "Hans", "Hant", "Jpan"})


@dataclass(frozen=True, slots=True)
class Piece:
    """The part of a translation that takes the place of one span."""

    span: Span
    text: str
    holds_previous: bool = False
    """The translation ran out of words before this span."""


@dataclass(slots=True)
class _Turn:
    speaker: str
    mark: str
    texts: list[str]


def line_length(language: str) -> int:
    return LINE_LENGTH // 2 if languages.script(language) in DOUBLE_WIDTH_SCRIPTS else LINE_LENGTH


def lay_out(source: Cue, pieces: list[Piece], language: str) -> Cue:
    if all(piece.text == source.text[piece.span.start : piece.span.end] for piece in pieces):
        return source
    lines = [
        (turn.speaker, line)
        for turn in _turns(source, pieces)
        for line in wrap(f"{turn.mark} {join_lines(turn.texts, language)}", line_length(language))
    ]
    extras = {key: value for key, value in source.extras.items() if key != "markup"}
    if "\n" in extras.get("speaker", ""):
        extras["speaker"] = "\n".join(speaker for speaker, _ in lines)
    return replace(source, text="\n".join(line for _, line in lines), extras=extras)


def _turns(source: Cue, pieces: list[Piece]) -> list[_Turn]:
    """Each speaker starts a line. What no span covers is a speaker mark, and goes with the text after it."""
    turns: list[_Turn] = []
    position, mark = 0, ""
    for piece in sorted(pieces, key=lambda piece: piece.span.start):
        mark = source.text[position : piece.span.start].strip() or mark
        speaker = source.speaker_of(source.text.count("\n", 0, piece.span.start))
        position = piece.span.end
        if piece.text:
            if mark or not turns or speaker != turns[-1].speaker:
                turns.append(_Turn(speaker, mark, []))
            turns[-1].texts += piece.text.splitlines()
            mark = ""
    if turns and (last_mark := source.text[position:].strip()):
        turns.append(_Turn(turns[-1].speaker, last_mark, []))
    return turns


def wrap(text: str, width: int) -> list[str]:
    """The fewest lines that fit, of about equal length. A word wider than a line stays whole."""
    fewest = max(1, ceil(length(text.strip()) / (width + 1)))
    for count in (fewest, fewest + 1, fewest + 1 + fewest // 4):
        lines = divide(text, [1] * count, [width] * count)
        if all(length(line) <= width for line in lines):
            return lines
    return divide(text, [1] * fewest, [width] * fewest)
