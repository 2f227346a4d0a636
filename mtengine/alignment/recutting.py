"""One language's own segments, made of parts of the transcript's sentences."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from mtengine.alignment import places
from mtengine.cues import Cue, Segment, Span
from mtengine.segmentation import join_lines


class Part(NamedTuple):
    """The characters `sentences[sentence].text[start:end]`, with the space after them."""

    sentence: int
    start: int
    end: int


class Obstacle(Enum):
    """Why two sentences cannot be one segment: an export would lose or misplace what is between them."""

    SOUND = auto()
    SPEAKER = auto()
    PARAGRAPH = auto()


@dataclass(frozen=True)
class Source:
    """A transcript by position, or as much of it as is being cut."""

    cues: Mapping[int, Cue]
    sentences: Mapping[int, Segment]
    language: str

    def text(self, parts: Sequence[Part]) -> str:
        return join_lines(
            [self.sentences[n].text[start:end].strip() for n, start, end in parts], self.language
        )

    def segment(self, parts: Sequence[Part]) -> Segment:
        heard = [each for part in parts for each in self._heard(part)]
        times = [time for _, interval in heard for time in interval]
        spans = self._fused([span for span, _ in heard])
        return Segment(self.text(parts), min(times, default=None), max(times, default=None), spans)

    def is_whole(self, parts: Sequence[Part]) -> bool:
        """Whether they are just one of the transcript's sentences."""
        return list(parts) == [(parts[0].sentence, 0, len(self.sentences[parts[0].sentence].text))]

    def is_heard(self, part: Part) -> bool:
        """Words that a fix has added are in no cue, and so have no time."""
        return any(self._heard(part))

    def obstacle(self, position: int) -> Obstacle | None:
        """To joining this sentence to the one before it."""
        first, second = self.sentences[position - 1], self.sentences[position]
        if first.is_sound or second.is_sound:
            return Obstacle.SOUND
        end, start = first.spans[-1], second.spans[0]
        passed = [self.cues[index] for index in range(end.cue + 1, start.cue + 1)]
        if any(cue.starts_paragraph or cue.slide_marks for cue in passed):
            return Obstacle.PARAGRAPH
        voices = self._voice(end.cue, end.end), self._voice(start.cue, start.start)
        return Obstacle.SPEAKER if self._between(end, start) or voices[0] != voices[1] else None

    def arrange(self, cuts: Iterable[tuple[int, int]], joins: Collection[int]) -> list[list[Part]]:
        """All the sentences, cut at each (sentence, offset) and joined to the one before, if possible."""
        offsets = {n: [at for _, at in group] for n, group in groupby(sorted(cuts), lambda cut: cut[0])}
        segments: list[list[Part]] = []
        for position in self.sentences:
            first, *others = self._parts(position, offsets.get(position, []))
            if position in joins and segments and not self.obstacle(position):
                segments[-1].append(first)
            else:
                segments.append([first])
            segments += [[part] for part in others]
        return segments

    def _parts(self, position: int, offsets: Sequence[int]) -> list[Part]:
        sentence, edges = self.sentences[position], [0]
        size = len(sentence.text)
        for offset in [] if sentence.is_sound else offsets:
            at = size - len(sentence.text[offset:].lstrip())
            if self.is_heard(Part(position, edges[-1], at)) and self.is_heard(Part(position, at, size)):
                edges.append(at)
        return [Part(position, *pair) for pair in pairwise([*edges, size])]

    def _heard(self, part: Part) -> Iterator[tuple[Span, list[int]]]:
        """The part's share of each of its sentence's spans, and when that starts and ends if it is known."""
        sentence = self.sentences[part.sentence]
        texts = [self.cues[span.cue].text[span.start : span.end] for span in sentence.spans]
        first, last = (_as_written(sentence.text, " ".join(texts), at) for at in (part.start, part.end))
        starts = accumulate((len(text) + 1 for text in texts), initial=0)
        for span, text, at in zip(sentence.spans, texts, starts, strict=False):
            start, end = (min(max(edge - at, 0), len(text)) for edge in (first, last))
            if said := text[start:end].rstrip():
                times = self._times(sentence, span, start / len(text), end / len(text))
                yield Span(span.cue, span.start + start, span.start + start + len(said)), times

    def _times(self, sentence: Segment, span: Span, *shares: float) -> list[int]:
        cue, first, last = self.cues[span.cue], sentence.start_ms, sentence.end_ms
        if first is None or last is None:
            return []
        start = first if span == sentence.spans[0] else min(max(cue.start_ms or 0, first), last)
        end = last if span == sentence.spans[-1] else min(max(cue.end_ms or 0, start), last)
        return [round(start + (end - start) * share) for share in shares]

    def _fused(self, spans: Sequence[Span]) -> tuple[Span, ...]:
        found = [spans[0]]
        for span in spans[1:]:
            if span.cue == found[-1].cue and not self._between(found[-1], span):
                found[-1] = Span(span.cue, found[-1].start, span.end)
            else:
                found.append(span)
        return tuple(found)

    def _between(self, before: Span, after: Span) -> str:
        texts = [self.cues[index].text for index in range(before.cue, after.cue)]
        return " ".join([*texts, self.cues[after.cue].text[: after.start]])[before.end :].strip()

    def _voice(self, index: int, at: int) -> str:
        return self.cues[index].speaker_of(self.cues[index].text.count("\n", 0, at))


def joined(first: Sequence[Part], second: Sequence[Part]) -> list[Part]:
    if first[-1].sentence != second[0].sentence:
        return [*first, *second]
    return [*first[:-1], first[-1]._replace(end=second[0].end), *second[1:]]


def starts(source: Source, parts: Sequence[Part]) -> list[int]:
    """Where each part starts in the text that they make."""
    return [len(source.text(parts[: n + 1])) - len(source.text([part])) for n, part in enumerate(parts)]


def divided(source: Source, parts: Sequence[Part], at: int) -> tuple[list[Part], list[Part]]:
    """`parts`, before and from a place in the text that they make."""
    edges = starts(source, parts)
    index = bisect_right(edges, at) - 1
    part = parts[index]
    cut = part.start + at - edges[index]
    before = [part._replace(end=cut)] if cut > part.start else []
    return [*parts[:index], *before], [part._replace(start=cut), *parts[index + 1 :]]


def _as_written(text: str, written: str, at: int) -> int:
    """The place in the cues' own words for one in the sentence, which may have been fixed since."""
    if at in (0, len(text)):
        return at and len(written)
    if "".join(text.split()) != "".join(written.split()):
        return places.moved(text, written, at)
    letters = [place for place, letter in enumerate(written) if not letter.isspace()]
    return [*letters, len(written)][len("".join(text[:at].split()))]
