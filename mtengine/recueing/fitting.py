"""Spreads one translated sentence over the time of its source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, groupby, pairwise
from math import ceil, inf

from mtengine.recueing import pacing
from mtengine.recueing.breaks import Aim, Text
from mtengine.recueing.captions import Caption
from mtengine.recueing.costs import TOO_BAD
from mtengine.recueing.limits import Limits
from mtengine.recueing.timeline import Sentence, Slot

# No-break spaces are left as they were typed.
SPACES = re.compile(r"\s\s+|[^\S \u00a0\u202f\u2007]")
LONG_PAUSE_MS = 1500
DRIFT = 0.7
"""A good break matters more, and balance less, between cues than between lines."""
SPLIT_COST = 10
"""What it is worth to save splitting a cue, by moving words to its neighbour."""
FULLNESS = 0.85
"""Cues made by splitting are left this much room, so that there is a choice of breaks."""
SHORTEST_PART = 12
"""Fewer columns than this are not given a cue only to fill time."""

Parts = list[tuple[Text, range]]
"""Some of the translation and, if bilingual, the source that goes with it."""


@dataclass(frozen=True, slots=True)
class Fitter:
    language: str
    limits: Limits
    bilingual: bool

    def fit(self, sentence: Sentence) -> list[Caption]:
        blocks = [Text(block, self.language, self.limits.line_length) for block in _blocks(sentence)]
        placed = list(self._place(blocks, sentence.slots))
        if self.bilingual and placed:
            self._add_source(placed, sentence)
        captions = [caption for slot, parts in placed for caption in self._captions(slot, parts, sentence)]
        if len(captions) > 1:
            for run in pacing.runs(captions):
                pacing.even_out(run, self.limits)
        for caption in captions:
            caption.end = min(caption.end, caption.start + self.limits.max_ms)
        return captions

    def _place(self, blocks: list[Text], slots: list[Slot]) -> Iterator[tuple[Slot, Parts]]:
        if len(blocks) < 2:
            groups = [slots] * len(blocks)
        elif len(blocks) == len(slots):
            groups = [[slot] for slot in slots]
        else:
            groups = list(pacing.share(slots, [block.starts[-1] + 1 for block in blocks]))
        for block, group in zip(blocks, groups, strict=True):
            is_set_by_hand = len(blocks) > 1 or block.forced
            if is_set_by_hand and block.count_lines(block.whole) <= self.limits.lines:
                group = [reduce(Slot.joined, run) for run in pacing.runs(group)]
            yield from self._spread(block, pacing.merge_short(group, self.limits.min_ms))

    def _spread(self, text: Text, slots: list[Slot]) -> Iterator[tuple[Slot, Parts]]:
        """Each slot with its part of the text. Slots with no good break between them are merged."""
        if len(slots) == 1:
            yield slots[0], [(text, text.whole)]
            return
        tolerances = [
            TOO_BAD if after.run == before.run and after.start - before.end < LONG_PAUSE_MS else inf
            for before, after in pairwise(slots)
        ]
        aim = Aim(self.limits.lines, DRIFT, SPLIT_COST)
        parts = text.divide(text.whole, self._weights(text, slots), aim, tolerances)
        first = 0
        for last, part in enumerate(parts, 1):
            if part:
                yield _longest(slots[first : last if part.stop < text.whole.stop else None]), [(text, part)]
                first = last

    def _weights(self, text: Text, slots: list[Slot]) -> list[float]:
        """By what is said in each slot, unless that would be too fast to read; then by its time as well."""
        said = sum([slot.weight for slot in slots])
        ms_needed = text.starts[-1] * 1000 / self.limits.characters_a_second / said
        if all(slot.weight * ms_needed <= slot.end - slot.start for slot in slots):
            return [slot.weight for slot in slots]
        duration = sum([slot.end - slot.start for slot in slots]) or 1
        return [slot.weight / said + (slot.end - slot.start) / duration for slot in slots]

    def _add_source(self, placed: list[tuple[Slot, Parts]], sentence: Sentence) -> None:
        if not (said := " ".join(sentence.segment.text.split())):
            return
        source = Text(said, "en", self.limits.line_length)
        sizes = list(accumulate(span.end - span.start + 1 for span in sentence.segment.spans))
        for size in sizes[:-1]:
            source.favour(size / sizes[-1])
        shares = source.divide(
            source.whole, [slot.weight for slot, _ in placed], Aim(self.limits.lines, 1, 0)
        )
        for (_, parts), part in zip(placed, shares, strict=True):
            parts.append((source, part))

    def _captions(self, slot: Slot, parts: Parts, sentence: Sentence) -> Iterator[Caption]:
        counts = [text.count_lines(part) for text, part in parts]
        pieces = self._split(parts, max(counts), slot.end - slot.start)
        if len(pieces) > 1:
            weights = [_width(piece) + SHORTEST_PART for piece in pieces]
            for (each,), piece in zip(pacing.share([slot], weights), pieces, strict=True):
                yield from self._captions(each, piece, sentence)
            return
        tracks = [
            [(sentence, line) for line in text.lines(part, count)]
            for (text, part), count in zip(parts, counts, strict=True)
        ]
        shares = [(sentence, [line for _, line in tracks[0]])]
        yield Caption(slot.start, slot.end, slot.cue, slot.run, _width(parts), tracks, shares)

    def _split(self, parts: Parts, lines: int, duration: int) -> list[Parts]:
        limits = self.limits
        if lines <= (1 if self.bilingual else limits.lines) and duration <= limits.max_ms:
            return [parts]
        needed = ceil(lines / limits.lines)
        count = max(needed, self._worth_having(parts, lines, duration))
        tolerances = [] if needed > 1 else [TOO_BAD] * count
        aim = Aim(1 if self.bilingual and count >= lines else limits.lines, DRIFT)
        (text, part), *others = parts
        first = text.divide(part, [1] * count, aim, tolerances)
        if needed == 1:
            first = list(filter(None, first)) or [part]
        weights = [text.width(each) + 1 for each in first] if all(first) else [1] * len(first)
        tracks = [first, *(other.divide(whole, weights, aim) for other, whole in others)]
        texts = [text for text, _ in parts]
        return [list(zip(texts, row, strict=True)) for row in zip(*tracks, strict=True) if any(row)]

    def _worth_having(self, parts: Parts, lines: int, duration: int) -> int:
        """How many cues would read best, as far as there is time and text for them."""
        limits, width = self.limits, _width(parts)
        count = ceil(duration / limits.max_ms)
        if lines > limits.lines:
            roomy = ceil(width / (limits.lines * limits.line_length * FULLNESS))
            count = max(count, min(roomy, duration // max(1, limits.min_ms)))
        if self.bilingual:
            count = max(count, min(lines, duration // max(1, 3 * limits.min_ms // 2)))
        return min(count, width // SHORTEST_PART)


def _blocks(sentence: Sentence) -> list[str]:
    """The translation, cut where the translator left a blank line, and with its speaker mark."""
    text = sentence.translation.strip()
    if text and sentence.mark and not text.startswith(f"{sentence.mark} "):
        text = f"{sentence.mark} {text}"
    if not SPACES.search(text):
        return [text] if text else []
    lines = [SPACES.sub(" ", line).strip() for line in text.splitlines()]
    return ["\n".join(block) for has_text, block in groupby(lines, bool) if has_text]


def _width(parts: Parts) -> int:
    translation, part = parts[0]
    return translation.width(part)


def _longest(slots: list[Slot]) -> Slot:
    """The slots as one or, if something interrupts them, the longest stretch that it leaves."""
    if len(slots) == 1:
        return slots[0]
    return max(
        (reduce(Slot.joined, run) for run in pacing.runs(slots)), key=lambda slot: slot.end - slot.start
    )
