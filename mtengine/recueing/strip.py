"""How one sentence falls into cues, and where its breaks are, for a translator to see and move."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mtengine.cues import Cue, Segment, Transcript
from mtengine.formats.markup import text_lines
from mtengine.recueing import Placed, place
from mtengine.recueing.fitting import Fitter
from mtengine.recueing.limits import Limits
from mtengine.recueing.timeline import Sentence, passages
from mtengine.recueing.tokens import tokens
from mtengine.segmentation import join_lines

INK = re.compile(r"\S")
LINE_BREAK, CUE_BREAK = "\n", "\n\n"


@dataclass(frozen=True, slots=True)
class Word:
    """The smallest piece that a line may end with."""

    text: str
    space: str
    """What stands between it and the next when no break does."""
    ends: str
    """The break after it, as a translator would type it, if there is one."""
    is_typed: bool = False
    """Whether the translator set that break."""


@dataclass(frozen=True, slots=True)
class Strip:
    cues: Sequence[Cue] = ()
    words: Sequence[Word] = ()
    around: Sequence[tuple[str, str]] = ()
    """For each cue, what it shows before and after this sentence: a speaker mark, or other sentences."""


def of_sentence(
    transcript: Transcript,
    segments: Sequence[Segment],
    translations: Sequence[str],
    index: int,
    language: str,
    limits: Limits,
) -> Strip:
    """What `recue` would make of `translations[index]`. Only its own passage is fitted."""
    fitter, segment = Fitter(language, limits, bilingual=False), segments[index]
    own = [
        (placed, at)
        for passage in passages(transcript, segments, translations)
        if any(each.segment is segment for each in passage.sentences)
        for placed in place(passage, transcript, fitter)
        for at, (sentence, _) in enumerate(placed.shares)
        if sentence.segment is segment
    ]
    if not own:
        return Strip()
    text = translations[index]
    lines = [placed.shares[at][1] for placed, at in own]
    mark = sum(_ink(*each) for each in lines) - _ink(text)
    around = [_around(placed, at, 0 if n else mark) for n, (placed, at) in enumerate(own)]
    words = _words(text, _breaks(lines, mark), language, limits)
    return Strip([placed.cue for placed, _ in own], list(words), around)


def with_owners(
    transcript: Transcript, segments: Sequence[Segment], translations: Sequence[str], fitter: Fitter
) -> list[tuple[Cue, list[int]]]:
    """The cues that `recue` makes, each with the numbers of the segments in it."""
    numbers = {id(segment): number for number, segment in enumerate(segments)}

    def owners(shares: list[tuple[Sentence, list[str]]]) -> list[int]:
        return [numbers[id(sentence.segment)] for sentence, _ in shares]

    cues = (
        (placed.cue, owners(placed.shares))
        for passage in passages(transcript, segments, translations)
        for placed in place(passage, transcript, fitter)
    )
    return sorted(cues, key=lambda pair: pair[0].start_ms or 0)


def unbroken(translation: str, language: str) -> str:
    """Without the breaks that were set for subtitles."""
    return join_lines(text_lines(translation), language) if "\n" in translation else translation.strip()


def _ink(*texts: str) -> int:
    """Fitting changes only white space, so places are counted in the other characters."""
    return sum(len(word) for text in texts for word in text.split())


def _around(placed: Placed, at: int, mark: int) -> tuple[str, str]:
    text, sizes = placed.cue.text, [_ink(*lines) for _, lines in placed.shares]
    places = [match.start() for match in INK.finditer(text)]
    last = len(places) - sum(sizes[at + 1 :]) - 1
    first = min(last, last + 1 - sizes[at] + mark)
    return text[: places[first]], text[places[last] + 1 :]


def _breaks(cues: list[list[str]], mark: int) -> dict[int, str]:
    breaks, done = {}, -mark
    for lines in cues:
        for line in lines:
            done += _ink(line)
            breaks[done] = LINE_BREAK
        breaks[done] = CUE_BREAK
    return {at: kind for at, kind in breaks.items() if 0 < at < done}


def _words(text: str, breaks: dict[int, str], language: str, limits: Limits) -> Iterator[Word]:
    places = [match.start() for match in INK.finditer(text)]
    edges = [places[0], *(places[at] for at in breaks), len(text)]
    for (start, end), kind in zip(pairwise(edges), [*breaks.values(), ""], strict=True):
        line = text[start:end]
        *inner, last = tokens(line.rstrip().replace("\n", " "), language, limits.line_length)
        yield from (Word(token.rstrip(" "), " " * token.endswith(" "), "") for token in inner)
        gap = line[len(line.rstrip()) :]
        is_typed = "\n" in gap and bool(kind)
        if gap.startswith("\n"):
            gap = join_lines([last, text[end : end + 1]], language)[len(last) : -1]
        yield Word(last, gap[:1] if kind else "", kind, is_typed)
