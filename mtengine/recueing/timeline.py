"""When each part of each sentence is said, and who says it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise

from mtengine.cues import Cue, Segment, Span, Transcript


@dataclass(slots=True)
class Slot:
    """A stretch of time in which one sentence may be shown."""

    start: int
    end: int
    weight: float
    """How much of the source is said in it."""
    cue: int
    run: int = 0
    """Shared by the slots of a sentence between which nothing else happens."""

    def joined(self, later: "Slot") -> "Slot":
        return Slot(self.start, later.end, self.weight + later.weight, self.cue, self.run)


@dataclass(slots=True)
class Sentence:
    segment: Segment
    translation: str
    slots: list[Slot] = field(default_factory=list)
    mark: str = ""
    """The speaker mark before it, such as `- [Instructor]`."""
    speaker: str = ""


@dataclass(slots=True)
class Passage:
    """Cues and sentences that share nothing with those around them."""

    cues: range
    sentences: list[Sentence]


def times(cue: Cue) -> tuple[int, int]:
    return cue.start_ms or 0, cue.end_ms or 0


def passages(
    transcript: Transcript, segments: Sequence[Segment], translations: Sequence[str]
) -> list[Passage]:
    sentences = [Sentence(*pair) for pair in zip(segments, translations, strict=True)]
    spans = [(span, sentence) for sentence in sentences for span in sentence.segment.spans]
    spans.sort(key=lambda pair: (pair[0].cue, pair[0].start))
    _find_speakers(spans, transcript.cues)
    _hand_out(list(_slots(spans, transcript)), [sentence for _, sentence in spans])
    return list(_passages([sentence for sentence in sentences if sentence.slots], transcript.cues))


def spoken_times(cues: Sequence[Cue], index: int) -> tuple[int, int]:
    """A cue that is still up when the next one takes over has been said by then."""
    start, end = times(cues[index])
    if index + 1 < len(cues):
        next_start, next_end = times(cues[index + 1])
        if start + (end - start) // 4 < next_start < end <= next_end:
            return start, next_start
    return start, end


def _find_speakers(spans: list[tuple[Span, Sentence]], cues: Sequence[Cue]) -> None:
    """What no span covers is a speaker mark, and goes with the sentence after it."""
    before = Span(0, 0, 0)
    for span, sentence in spans:
        if span is sentence.segment.spans[0]:
            cue = cues[span.cue]
            skipped = [each.text for each in cues[before.cue : span.cue]] + [cue.text[: span.start]]
            sentence.mark = " ".join(" ".join(skipped)[before.end :].split())
            if "speaker" in cue.extras:
                sentence.speaker = cue.speaker_of(cue.text.count("\n", 0, span.start))
        before = span


def _slots(spans: list[tuple[Span, Sentence]], transcript: Transcript) -> Iterator[Slot]:
    is_estimated = transcript.times_are_estimated
    for index, group in groupby(spans, lambda pair: pair[0].cue):
        sharing = list(group)
        start, end = spoken_times(transcript.cues, index)
        if len(sharing) == 1 and not is_estimated:
            yield Slot(start, end, sharing[0][0].end - sharing[0][0].start, index)
            continue
        offsets = [span.start for span, _ in sharing] + [sharing[-1][0].end]
        size = max(1, offsets[-1] - offsets[0])
        edges = [start + (end - start) * (offset - offsets[0]) // size for offset in offsets]
        for (span, sentence), shared in zip(sharing, pairwise(edges), strict=True):
            own = _own_times(span, sentence.segment, *shared) if is_estimated else shared
            yield Slot(*own, span.end - span.start, index)


def _own_times(span: Span, segment: Segment, start: int, end: int) -> tuple[int, int]:
    """A document's paragraph says little about time, so the segment has the last word."""
    first, last = segment.start_ms or 0, segment.end_ms or 0
    start = first if span is segment.spans[0] else min(max(start, first), last)
    return start, last if span is segment.spans[-1] else min(max(end, start), last)


def _hand_out(slots: list[Slot], owners: list[Sentence]) -> None:
    """Gives each sentence its slots, one after another even where its cues overlap."""
    ended = list(accumulate((slot.end for slot in slots), max))
    starting = list(accumulate((slot.start for slot in reversed(slots)), min))[::-1]
    for at, (slot, owner) in enumerate(zip(slots, owners, strict=True)):
        if owner.slots:
            before = owner.slots[-1]
            if slot.end <= before.end:
                before.weight += slot.weight
                continue
            slot.start = max(slot.start, before.end)
            is_quiet = ended[at - 1] <= before.end and starting[at] >= slot.start
            goes_on = owners[at - 1] is owner and (slot.start == before.end or is_quiet)
            slot.run = before.run if goes_on else before.run + 1
        owner.slots.append(slot)


def _passages(sentences: list[Sentence], cues: Sequence[Cue]) -> Iterator[Passage]:
    passage = Passage(range(0), [])
    for sentence in sorted(sentences, key=lambda each: each.slots[0].cue):
        first, last = sentence.segment.spans[0], sentence.segment.spans[-1]
        if passage.sentences and first.cue >= passage.cues.stop and not _ends_in_a_mark(passage, cues):
            yield passage
            passage = Passage(range(passage.cues.stop, passage.cues.stop), [])
        passage.cues = range(passage.cues.start, max(passage.cues.stop, last.cue + 1))
        passage.sentences.append(sentence)
    if passage.sentences:
        yield passage


def _ends_in_a_mark(passage: Passage, cues: Sequence[Cue]) -> bool:
    last = passage.sentences[-1].segment.spans[-1]
    return last.cue + 1 == passage.cues.stop and last.end < len(cues[last.cue].text.rstrip())
