"""Subtitle files in and out. A file's format is recognised by its content, never by its name."""

from mtengine.cues import Transcript
from mtengine.errors import InputError
from mtengine.formats.base import Format
from mtengine.formats.decoding import decode, split_lines
from mtengine.formats.limits import MAX_CUES, MAX_FILE_BYTES, MAX_UPLOAD_BYTES, check_size
from mtengine.formats.sbv import Sbv
from mtengine.formats.srt import Srt
from mtengine.formats.vtt import WebVtt

__all__ = ["FORMATS", "MAX_CUES", "MAX_FILE_BYTES", "MAX_UPLOAD_BYTES", "Format", "read", "read_lines", "write"]

FORMATS: dict[str, Format] = {plugin.id: plugin for plugin in (Srt(), WebVtt(), Sbv())}


def read(data: bytes, name: str) -> Transcript:
    """The transcript in `data`. `name` is only for messages."""
    lines = read_lines(data, name)
    if not any(line.strip() for line in lines):
        raise InputError(f"{name}: the file is empty.")
    return _recognise(lines, name).read(lines, name)


def read_lines(data: bytes, name: str) -> list[str]:
    check_size(len(data), MAX_FILE_BYTES, name)
    return split_lines(decode(data, name))


def write(transcript: Transcript, format_id: str) -> bytes:
    if format_id not in FORMATS:
        raise InputError(f"“{format_id}” is not a subtitle format. Choose from {', '.join(FORMATS)}.")
    return FORMATS[format_id].write(transcript)


def _recognise(lines: list[str], name: str) -> Format:
    # The first telling line decides, as a later one may be a cue that quotes another format.
    for line in filter(None, lines[:1000]):
        for plugin in FORMATS.values():
            if plugin.recognises(line):
                return plugin
    labels = ", ".join(plugin.label for plugin in FORMATS.values())
    raise InputError(f"{name}: no subtitle times were found. The formats that can be read are {labels}.")
