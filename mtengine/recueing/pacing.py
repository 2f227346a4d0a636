"""Shares a sentence's time among its cues."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil
from operator import attrgetter
from typing import TypeVar

from mtengine.recueing.captions import Caption
from mtengine.recueing.limits import Limits
from mtengine.recueing.timeline import Slot

UNEVENNESS = 1.2
"""In a sentence that is too fast as a whole, a cue may be this much faster still and keep its times."""


Timed = TypeVar("Timed", Slot, Caption)


def runs(items: Sequence[Timed]) -> list[list[Timed]]:
    """The groups that nothing interrupts."""
    return [list(run) for _, run in groupby(items, attrgetter("run"))]


def merge_short(slots: list[Slot], min_ms: int) -> list[Slot]:
    """A slot that is too short even with its pause joins the next one or, if last, the one before."""
    merged = slots[:1]
    for slot in slots[1:]:
        is_short_end = slot is slots[-1] and slot.end - merged[-1].end < min_ms
        if slot.run == merged[-1].run and (slot.start - merged[-1].start < min_ms or is_short_end):
            merged[-1] = merged[-1].joined(slot)
        else:
            merged.append(slot)
    return merged


def share(slots: list[Slot], weights: Sequence[int]) -> Iterator[list[Slot]]:
    """The slots in one group for each weight. A group ends inside a slot only if no slot ends near."""
    edges = [0, *accumulate(slot.end - slot.start for slot in slots)]
    cuts, total = [0], sum(weights)
    for done, (weight, following) in zip(accumulate(weights), pairwise(weights), strict=False):
        ideal = edges[-1] * done // total
        nearest = min(edges, key=lambda edge: abs(edge - ideal))
        is_near = abs(nearest - ideal) * total * 2.5 < edges[-1] * min(weight, following)
        cuts.append(nearest if is_near else ideal)
    for first, last in pairwise([*cuts, edges[-1]]):
        pieces = [
            _piece(slot, first - edge, last - edge)
            for slot, edge in zip(slots, edges, strict=False)
            if edge <= last
        ]
        yield [piece for piece in pieces if piece.end > piece.start] or pieces[-1:]


def _piece(slot: Slot, first: int, last: int) -> Slot:
    duration = slot.end - slot.start
    first, last = min(max(first, 0), duration), min(last, duration)
    weight = slot.weight * (last - first + 1) / (duration + 1)
    return Slot(slot.start + first, slot.start + last, weight, slot.cue, slot.run)


def even_out(captions: list[Caption], limits: Limits) -> None:
    """Moves times as little as it takes to give each caption enough, within the time of them all."""
    start, end = captions[0].start, captions[-1].end
    needs = _needs([caption.width for caption in captions], end - start, limits)
    for caption, need in zip(captions, needs, strict=True):
        caption.start = max(caption.start, start)
        start = caption.end = max(caption.end, caption.start + need)
    for caption, need in zip(reversed(captions), reversed(needs), strict=True):
        caption.end = min(caption.end, end)
        end = caption.start = min(caption.start, caption.end - need)


def _needs(widths: list[int], duration: int, limits: Limits) -> list[int]:
    """How long each caption should last. Together they never need more than there is."""
    pace = 1000 / limits.characters_a_second
    if sum(widths) * pace > duration:
        pace = duration / sum(widths) / UNEVENNESS
    least = min(limits.min_ms, duration // len(widths))
    extra = [max(0, min(ceil(width * pace), limits.max_ms) - least) for width in widths]
    wanted, spare = sum(extra), duration - least * len(widths)
    return [least + (each if wanted <= spare else each * spare // wanted) for each in extra]
