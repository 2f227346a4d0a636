"""Weighs what the words suggest against pauses and the ends of cues and lines.

A captioner ends a cue where a sentence ends, and a recogniser where the line is full.
How far a transcript is of the first kind, its `phrasing`, is estimated from the transcript itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mtengine.cues import Cue
from mtengine.segmentation.speech import Speech, Word
from mtengine.segmentation.weights import Floats


@dataclass(frozen=True)
class Layout:
    """One entry for each word."""

    ends_cue: NDArray[np.bool]
    ends_line: NDArray[np.bool]
    before_sound: NDArray[np.bool]
    room: Floats
    """The share of a full cue that the word's cue leaves empty."""
    silence: Floats
    """Seconds between that cue and the next."""
    spare: Floats
    """Seconds until the next cue that the words do not need. Where cues touch, pauses hide in it."""
    is_timed: bool


def layout_of(words: Sequence[Word], speech: Speech) -> Layout:
    cues, owners = speech.cues, np.array([word.cue for word in words])
    ends_cue = owners != np.roll(owners, -1)
    before_sound = np.diff([word.stretch for word in words], append=words[-1].stretch) > ends_cue
    if speech.is_document:
        # Its lines and pages end where the paper does.
        never, nothing = np.zeros(len(words), bool), np.zeros(len(words))
        return Layout(never, never, before_sound, nothing, nothing, nothing, is_timed=False)
    lengths = np.array([len(cue.text) for cue in cues])
    room = (1 - lengths / np.percentile(lengths[lengths > 0], 90)).clip(0)
    silence, spare = _seconds(cues, lengths) if speech.is_timed else np.zeros((2, len(cues)))
    ends_line = np.array([cues[word.cue].text[word.end : word.end + 1] == "\n" for word in words])
    return Layout(
        ends_cue, ends_line, before_sound, room[owners], silence[owners], spare[owners], speech.is_timed
    )


def _seconds(cues: Sequence[Cue], lengths: NDArray[np.integer]) -> tuple[Floats, Floats]:
    starts, ends = np.array([(cue.start_ms, cue.end_ms) for cue in cues]).T / 1000
    next_starts = np.append(starts[1:], ends[-1])
    silence = (next_starts - ends).clip(0)
    pace = np.median((next_starts - starts) / lengths.clip(1))
    # Some tools leave a few frames between all cues.
    frames = min(0.2, float(np.percentile(silence, 10)))
    return (silence - frames).clip(0), (next_starts - starts - pace * lengths).clip(-1, 2)


def chances(log_odds: Floats) -> Floats:
    swing: Floats = np.tanh(log_odds / 2)
    return (1 + swing) / 2


def signs_of_phrasing(layout: Layout, by_words: Floats) -> Floats:
    """How often the likely ends of sentences are ends of cues, and how ragged the cues are."""
    likely, by_luck = chances(by_words), layout.ends_cue.mean()
    agreement = (likely * (layout.ends_cue - by_luck)).sum() / (likely.sum() + 1)
    return np.array([1, by_luck, agreement, layout.room.mean()])


def evidence(layout: Layout, by_words: Floats, phrasing: Floats) -> Floats:
    """A row for each word. Every sign comes twice, so that phrasing can change its weight."""
    ends = layout.ends_cue
    at_the_end: list[Floats | float] = [
        1,
        by_words,
        layout.is_timed,
        (layout.silence > 0.1).mean(),
        layout.silence.clip(max=0.3),
        layout.silence.clip(max=1.5),
        layout.spare,
        layout.room,
    ]
    beside_an_end = np.roll(ends, 1) | np.roll(ends, -1)
    inside: list[Floats | NDArray[np.bool] | float] = [
        1,
        by_words,
        layout.ends_line,
        beside_an_end,
        layout.spare,
    ]
    signs = np.array([ends * sign for sign in at_the_end] + [~ends * sign for sign in inside], np.float32)
    share = float((signs_of_phrasing(layout, by_words) @ phrasing).clip(0, 1))
    return np.vstack([signs * share, signs * (1 - share)]).T
