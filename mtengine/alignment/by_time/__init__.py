"""Gives each segment its text from a translation that has cues and times of its own.

The translation is read as one text, and cut once for each boundary between two segments. The cuts
are chosen together, by how near in time they are, what they fall on, and the lengths that they give.
"""

from collections.abc import Sequence
from itertools import pairwise

from mtengine.alignment.by_time.bilingual import without_source
from mtengine.alignment.by_time.cuts import choose_cuts, find_offset, gaps_between
from mtengine.alignment.by_time.sounds import take_sounds
from mtengine.alignment.by_time.track import Track
from mtengine.cues import Cue, Segment
from mtengine.errors import InputError

__all__ = ["fill"]


def fill(segments: Sequence[Segment], cues: Sequence[Cue], language: str) -> list[str]:
    """One text for each segment, empty where nothing matches."""
    if (segments and segments[0].start_ms is None) or (cues and cues[0].start_ms is None):
        raise InputError("A translation is matched to a lecture by time, so both need times.")
    speech = [segment for segment in segments if not segment.is_sound]
    cues = without_source(cues, segments)
    gaps = gaps_between(speech)
    track = Track(cues, language)
    offset = find_offset(gaps, track)
    sounds, spoken = take_sounds(cues, [segment for segment in segments if segment.is_sound], offset)
    track = Track(spoken, language) if any(sounds) else track
    cuts = choose_cuts([(start + offset, end + offset) for start, end in gaps], speech, track)
    texts = {False: (track.text[start:end].strip() for start, end in pairwise(cuts)), True: iter(sounds)}
    return [next(texts[segment.is_sound]) for segment in segments]
