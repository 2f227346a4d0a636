"""Transcripts in, subtitles out. A file's format is recognised by its content."""

from mtengine.cues import Transcript
from mtengine.errors import InputError
from mtengine.formats import foreign
from mtengine.formats.base import Format, Source, SubtitleFormat
from mtengine.formats.docx import Docx, is_docx
from mtengine.formats.limits import MAX_CUES, MAX_FILE_BYTES, MAX_UPLOAD_BYTES, check_size
from mtengine.formats.pdf import Pdf, is_pdf
from mtengine.formats.plain import PlainText
from mtengine.formats.subtitles import SUBTITLE_EXTENSIONS, SUBTITLE_FORMATS, subtitle_format

__all__ = [
    "FORMATS",
    "MAX_CUES",
    "MAX_FILE_BYTES",
    "MAX_UPLOAD_BYTES",
    "SUBTITLE_FORMATS",
    "Format",
    "SubtitleFormat",
    "read",
    "read_lines",
    "write",
]

_DOCUMENTS: tuple[Format, ...] = (PlainText(), Docx(), Pdf())
FORMATS: dict[str, Format] = {**SUBTITLE_FORMATS, **{plugin.id: plugin for plugin in _DOCUMENTS}}


def read(data: bytes, name: str) -> Transcript:
    source = Source(data, name)
    return _recognise(source).read(source)


def read_lines(data: bytes, name: str) -> list[str]:
    return Source(data, name).lines


def write(transcript: Transcript, format_id: str) -> bytes:
    if format_id not in SUBTITLE_FORMATS:
        known = ", ".join(SUBTITLE_FORMATS)
        raise InputError(f"“{format_id}” is not a subtitle format. Choose from {known}.")
    return SUBTITLE_FORMATS[format_id].write(transcript)


def _recognise(source: Source) -> Format:
    foreign.refuse_by_signature(source.data, source.name)
    check_size(len(source.data), MAX_UPLOAD_BYTES, source.name)
    if is_docx(source.data):
        return FORMATS["docx"]
    if is_pdf(source.data):
        return FORMATS["pdf"]
    if not any(line.strip() for line in source.lines):
        raise InputError(f"{source.name}: the file is empty.")
    foreign.refuse_by_text(source.lines, source.name)
    return subtitle_format(source.lines) or _prose(source.name)


def _prose(name: str) -> Format:
    """The one use of a name: subtitles that have lost their times must not pass for prose."""
    if name.lower().endswith(SUBTITLE_EXTENSIONS):
        raise InputError(
            f"{name}: no subtitle times were found. Mend them or, if this is plain text, name the file .txt."
        )
    return FORMATS["txt"]
