"""Subtitle files, on the source's timing."""

import re
from dataclasses import dataclass

from annotation.models import Translation
from mtengine import formats, recueing
from mtengine.errors import InputError

UNSAFE_IN_FILE_NAMES = re.compile(r'[\x00-\x1f/\\:*?"<>|]')


@dataclass(frozen=True)
class Export:
    name: str
    content: bytes
    media_type: str
    segments: int
    unconfirmed: int
    left_out: int


def subtitles(*, translation: Translation, format_id: str, with_drafts: bool) -> Export:
    """Unconfirmed segments are left out, unless `with_drafts` asks for what the editor shows."""
    if format_id not in formats.FORMATS:
        raise InputError(f"There is no format “{format_id}”. Choose from {', '.join(formats.FORMATS)}.")
    kind, language = formats.FORMATS[format_id], translation.language_pair.target
    units = list(translation.units.select_related("segment").order_by("position"))
    texts = [unit.working_text.strip() if with_drafts or unit.is_confirmed else "" for unit in units]
    if not any(texts):
        missing = "no drafts or translations" if with_drafts else "no confirmed segments"
        raise InputError(f"{translation} has {missing} yet, so there is nothing to export.")
    translated = recueing.recue(
        translation.transcript.to_plain(), [unit.segment.to_plain() for unit in units], texts, language
    )
    return Export(
        name=f"{UNSAFE_IN_FILE_NAMES.sub('_', translation.lecture.title)}.{language}{kind.extension}",
        content=formats.write(translated, format_id),
        media_type=kind.media_type,
        segments=len(units),
        unconfirmed=sum(not unit.is_confirmed for unit in units),
        left_out=texts.count(""),
    )
