"""Settles the time of sentences that came from one cue. None leaves that cue's time."""

from collections.abc import Sequence
from itertools import pairwise

from mtengine.cues import Cue
from mtengine.recueing.captions import Caption
from mtengine.recueing.limits import Limits
from mtengine.recueing.timeline import Sentence, times
from mtengine.recueing.width import width
from mtengine.segmentation import join_lines

Lines = list[tuple[Sentence, str]]


def reunite(captions: list[Caption], cues: Sequence[Cue], language: str, limits: Limits) -> list[Caption]:
    """All in one caption, as their source was, if they fit."""
    whole: Caption | None = captions[0]
    for caption in captions[1:]:
        whole = whole and _joined(whole, caption, cues, language, limits)
    return [whole] if whole else captions


def settle(captions: list[Caption], cues: Sequence[Cue], language: str, limits: Limits) -> list[Caption]:
    """A caption that is too short joins a neighbour or, failing that, takes some of its time."""
    if any(first.end > second.start for first, second in pairwise(captions)):
        return captions  # With several on screen at once, there is no telling whose time is free.
    settled = captions[:1]
    for caption in captions[1:]:
        is_short = min(settled[-1].duration, caption.duration) < limits.min_ms
        if is_short and (both := _joined(settled[-1], caption, cues, language, limits)):
            settled[-1] = both
        else:
            settled.append(caption)
    least = min(limits.min_ms, limits.max_ms)
    for at, caption in enumerate(settled):
        if caption.duration < least:
            _lengthen(
                caption, settled[max(0, at - 1) : at], settled[at + 1 : at + 2], cues[caption.cue], least
            )
    return settled


def _lengthen(caption: Caption, before: list[Caption], after: list[Caption], source: Cue, least: int) -> None:
    earliest, latest = times(source)
    latest = min([latest, *(max(each.start, each.end - least) for each in after)])
    earliest = max([earliest, *(min(each.end, each.start + least) for each in before)])
    if (end := min(caption.start + least, latest)) > caption.end:
        caption.end = end
        for each in after:
            each.start = max(each.start, end)
    if (start := max(caption.end - least, earliest)) < caption.start:
        caption.start = start
        for each in before:
            each.end = min(each.end, start)


def _joined(
    first: Caption, second: Caption, cues: Sequence[Cue], language: str, limits: Limits
) -> Caption | None:
    start, end = times(cues[first.cue])
    share_a_cue = first.cue == second.cue and start <= first.start and second.end <= end
    if not share_a_cue or first.end != second.start or second.end - first.start > limits.max_ms:
        return None
    if len(first.tracks) != len(second.tracks) or _sentences(first) & _sentences(second):
        return None
    both = zip(first.tracks, second.tracks, (language, "en"), strict=False)
    tracks = [_stacked(upper, lower, written_in, limits) for upper, lower, written_in in both]
    if max(map(len, tracks)) > limits.lines:
        return None
    shares = first.shares + second.shares
    return Caption(first.start, second.end, first.cue, first.run, first.width + second.width, tracks, shares)


def _sentences(caption: Caption) -> set[int]:
    """Parts of one sentence are apart for a reason, which may be the translator's."""
    return {id(track[-1][0]) for track in caption.tracks if track}


def _stacked(upper: Lines, lower: Lines, language: str, limits: Limits) -> Lines:
    """A speaker or a sound has lines of its own. Other sentences share one if they can."""
    if upper and lower:
        (before, left), (after, right) = upper[-1], lower[0]
        line = join_lines([left, right], language)
        is_sound = before.segment.is_sound or after.segment.is_sound
        if (
            not (after.mark or is_sound)
            and before.speaker == after.speaker
            and width(line) <= limits.line_length
        ):
            return [*upper[:-1], (after, line), *lower[1:]]
    return upper + lower
