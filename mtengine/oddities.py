"""What a person should know about a transcript before importing it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from mtengine import languages
from mtengine.checks.output import wrong_script
from mtengine.cues import Segment, Transcript
from mtengine.formats.times import brief
from mtengine.segmentation.punctuation import has_stop

LONG_SILENCE_MS = 120_000
SAMPLE = 50


def find(transcript: Transcript, segments: Sequence[Segment], language: str) -> list[str]:
    return [*transcript.remarks, *_of_text(segments, language), *_of_times(transcript)]


def of_script(texts: Sequence[str], language: str) -> Iterator[str]:
    if wrong_script("", " ".join(texts[:SAMPLE]), language):
        yield f"The text is not in the script of {languages.name(language)}."


def _of_text(segments: Sequence[Segment], language: str) -> Iterator[str]:
    speech = [segment.text for segment in segments if not segment.is_sound]
    yield from of_script(speech, language)
    if sum(map(has_stop, speech)) < len(speech) / 2:
        yield "It has little punctuation, so the ends of sentences are guesses."
    if damaged := sum("\ufffd" in text for text in speech):
        yield f"Characters were lost (\ufffd) in {damaged} of its sentences before it came here."


def _of_times(transcript: Transcript) -> Iterator[str]:
    if not transcript.has_times:
        yield "It has no times. To export subtitles, attach subtitles to the lecture later."
        return
    if transcript.times_are_estimated:
        yield "Its times are estimates. Subtitles attached to the lecture later give real ones."
        return
    shown = [(cue.start_ms or 0, cue.end_ms or 0) for cue in transcript.cues if cue.text]
    if empty := len(transcript.cues) - len(shown):
        yield f"Empty cues: {empty}."
    gaps = [(start - end, end) for (_, end), (start, _) in pairwise([(0, 0), *shown])]
    if overlaps := [at for gap, at in gaps if gap < 0]:
        yield f"Cues that overlap the next: {len(overlaps)}, the first at {_time(overlaps[0])}."
    gap, at = max(gaps, default=(0, 0))
    if gap >= LONG_SILENCE_MS:
        yield f"Nothing is said from {_time(at)} to {_time(at + gap)}."


def _time(ms: int) -> str:
    return brief(ms - ms % 1000)
