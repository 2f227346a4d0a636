"""Translated sentences back into cues, on the source's timing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from mtengine.cues import Cue, Segment, Span, Transcript
from mtengine.errors import InputError
from mtengine.recueing.breaks import divide
from mtengine.recueing.layout import LINES_IN_A_CUE, Piece, lay_out, line_length
from mtengine.recueing.limits import Limits

__all__ = ["Limits", "recue"]


def recue(
    transcript: Transcript,
    segments: Sequence[Segment],
    translations: Sequence[str],
    language: str,
    limits: Limits | None = None,
    bilingual: bool = False,
) -> Transcript:
    """`transcript` with one translation in place of each segment. An empty one leaves its segment out."""
    if not transcript.has_times:
        raise InputError("This transcript has no times, so subtitles cannot be made from it.")
    if bilingual:
        pairs = zip(segments, translations, strict=True)
        translations = [text and f"{text}\n{segment.text}" for segment, text in pairs]
    pieces: dict[int, list[Piece]] = defaultdict(list)
    for segment, translation in zip(segments, translations, strict=True):
        for piece in _spread(segment, translation, transcript.cues, language):
            pieces[piece.span.cue].append(piece)
    return replace(transcript, cues=tuple(_cues(transcript.cues, pieces, language)))


def _spread(segment: Segment, translation: str, cues: Sequence[Cue], language: str) -> list[Piece]:
    spans = segment.spans
    if translation == segment.text:
        return [Piece(span, cues[span.cue].text[span.start : span.end]) for span in spans]
    weights = [span.end - span.start for span in spans]
    room = [LINES_IN_A_CUE * line_length(language) * _share(span, cues) for span in spans]
    parts = divide(translation, weights, room)
    pieces = [Piece(span, part) for span, part in zip(spans, parts, strict=False)]
    return pieces + [Piece(span, "", holds_previous=bool(parts)) for span in spans[len(parts) :]]


def _share(span: Span, cues: Sequence[Cue]) -> float:
    return (span.end - span.start) / len(cues[span.cue].text)


def _cues(sources: Sequence[Cue], pieces: dict[int, list[Piece]], language: str) -> list[Cue]:
    """No cue is left empty. When a translation has fewer words than cues, its last word stays up."""
    shown: list[Cue] = []
    notes: list[str] = []
    latest = -1
    for index, source in enumerate(sources):
        cue = lay_out(source, pieces[index], language)
        notes += filter(None, [source.extras.get("notes")])
        if cue.text:
            shown.append(replace(cue, extras=cue.extras | {"notes": "\n\n".join(notes)}) if notes else cue)
            notes, latest = [], index
        elif shown and latest == index - 1 and any(piece.holds_previous for piece in pieces[index]):
            ends = [end for end in (shown[-1].end_ms, source.end_ms) if end is not None]
            shown[-1], latest = replace(shown[-1], end_ms=max(ends, default=None)), index
    return shown
