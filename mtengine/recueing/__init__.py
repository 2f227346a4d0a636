"""Translated sentences back into cues, on the source's timing."""

from collections.abc import Sequence
from typing import NamedTuple

from mtengine.cues import Cue, Segment, Transcript
from mtengine.errors import InputError
from mtengine.recueing import sharing
from mtengine.recueing.captions import Caption, assemble, to_cue
from mtengine.recueing.checking import faults
from mtengine.recueing.fitting import Fitter
from mtengine.recueing.limits import Limits
from mtengine.recueing.timeline import Passage, Sentence, passages, spoken_times, times

__all__ = ["Limits", "faults", "recue"]


def recue(
    transcript: Transcript,
    segments: Sequence[Segment],
    translations: Sequence[str],
    language: str,
    limits: Limits | None = None,
    bilingual: bool = False,
) -> Transcript:
    """`transcript` with one translation in place of each of its segments. An empty one leaves it out."""
    if transcript.cues and not transcript.has_times:
        raise InputError(
            "This transcript has no times, so subtitles cannot be made from it. "
            "Attach subtitles in the lecture's own language to give it times."
        )
    fitter = Fitter(language, limits or Limits.default(language), bilingual)
    placed = (
        (each.source, each.cue)
        for passage in passages(transcript, segments, translations)
        for each in place(passage, transcript, fitter)
    )
    return assemble(transcript, list(placed))


class Placed(NamedTuple):
    source: int
    """The cue whose place it takes."""
    cue: Cue
    shares: list[tuple[Sentence, list[str]]]
    """Each sentence in it, with its own part of the lines."""


def place(passage: Passage, transcript: Transcript, fitter: Fitter) -> list[Placed]:
    """The cues of one passage."""
    sources = transcript.cues
    if fitter.bilingual or not _can_stay(passage, transcript, fitter.limits):
        captions = _captions(passage, transcript, fitter)
        return [Placed(each.cue, to_cue(each, sources), each.shares) for each in captions]
    kept = {index: Placed(index, sources[index], []) for index in passage.cues}
    for sentence in passage.sentences:
        for span in sentence.segment.spans:
            lines = sources[span.cue].text[span.start : span.end].split("\n")
            kept[span.cue].shares.append((sentence, lines))
    return [each for each in kept.values() if each.cue.text]


def _can_stay(passage: Passage, transcript: Transcript, limits: Limits) -> bool:
    cues = transcript.cues
    if not all(_is_as_written(each, cues) for each in passage.sentences) or transcript.times_are_estimated:
        return False
    broken = faults((cues[index] for index in passage.cues if cues[index].text), limits)
    return broken.keys() <= {"characters_a_second"}


def _is_as_written(sentence: Sentence, cues: Sequence[Cue]) -> bool:
    if sentence.translation != sentence.segment.text:
        return False
    written = "".join(cues[span.cue].text[span.start : span.end] for span in sentence.segment.spans)
    return "".join(written.split()) == "".join(sentence.translation.split())


def _captions(passage: Passage, transcript: Transcript, fitter: Fitter) -> list[Caption]:
    cues, language, limits = transcript.cues, fitter.language, fitter.limits
    captions = [caption for sentence in passage.sentences for caption in fitter.fit(sentence)]
    if captions and len(passage.sentences) > 1:
        captions.sort(key=lambda caption: caption.start)
        if not transcript.times_are_estimated and len(passage.cues) == 1:
            captions = sharing.reunite(captions, cues, language, limits)
        captions = sharing.settle(captions, cues, language, limits)
    if captions and not transcript.times_are_estimated:
        _linger(captions[-1], cues, passage.cues[-1], limits)
    return captions


def _linger(caption: Caption, cues: Sequence[Cue], index: int, limits: Limits) -> None:
    """Where the source stayed up beside the next cue, so does its translation."""
    if caption.cue == index and caption.end == spoken_times(cues, index)[1]:
        caption.end = min(times(cues[index])[1], caption.start + limits.max_ms)
