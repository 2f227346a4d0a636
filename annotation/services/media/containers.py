"""Tells video and audio by their content. A file's name, and the type that it claims, count for nothing."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import IO

from django.utils.translation import gettext as _

from mtengine.errors import InputError

HEAD_BYTES = 65536
SIGNATURES = {
    rb"....(ftyp(?!avif|hei[cx]|mif1)|moov|mdat|wide)": "video/mp4",
    rb"\x1a\x45\xdf\xa3": "video/webm",
    rb"OggS": "audio/ogg",
    rb"RIFF....WAVE": "audio/wav",
    rb"fLaC": "audio/flac",
    rb"\xff[\xf0\xf1\xf8\xf9]": "audio/aac",
    rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": "audio/mpeg",
}
MATROSKA_CODEC = rb"\x1a\x45\xdf\xa3.{,8000}?\x86[\x80-\x9f]"
UNPLAYABLE = {
    rb"RIFF....AVI ": "AVI",
    rb"\x30\x26\xb2\x75": "Windows Media",
    rb"FLV\x01": "Flash video",
    rb"\x00\x00\x01[\xba\xb3]": "MPEG-1 or MPEG-2",
    rb"(....)?(G.{187}(....)?){4}G": "MPEG transport streams",
    rb"FORM....AIF": "AIFF",
    rb"#!AMR": "AMR",
    rb"\.RMF": "RealMedia",
    rb"OggS.{24}\x80theora": "Theora",
    rb"RIFF....WAVEfmt ....[\x02\x11\x31]\x00": "compressed WAV",
    MATROSKA_CODEC + rb"V_(MPEG[12]|MPEG4/ISO/A?SP|MS/VFW|THEORA)": "this Matroska file's video codec",
    MATROSKA_CODEC + rb"A_(E?AC3|DTS)": "Dolby Digital or DTS sound",
}
UNPLAYABLE_IN_MP4 = {
    rb"mp4v": "MPEG-4 Part 2 video",
    rb"[sh]263": "H.263 video",
    rb"ap(c[hnso]|4[hx])": "ProRes video",
    rb"jpeg|mjp[ab]": "Motion JPEG video",
    rb"sa(mr|wb)": "AMR sound",
    rb"[ae]c-3": "Dolby Digital sound",
}
MOST_BOXES = 200
"""Read at each level of an MP4, so that a damaged one is not walked to its end."""


def unplayable(what: str) -> InputError:
    advice = _(
        "Browsers cannot play %(what)s. Convert it to MP4 with H.264 and AAC, with HandBrake or ffmpeg."
    )
    return InputError(advice % {"what": what})


def type_by_start(file: IO[bytes]) -> str:
    """All that can be told while the rest is still on its way."""
    file.seek(0)
    head = file.read(HEAD_BYTES)
    if name := _first_match(UNPLAYABLE, head):
        raise unplayable(name)
    if content_type := _first_match(SIGNATURES, head):
        return content_type
    raise InputError(_("That file is not video or audio. Use MP4, WebM, MP3, M4A, Ogg, WAV or FLAC."))


def type_of(file: IO[bytes]) -> str:
    """Of a whole file. An MP4 often names its codecs only at its end."""
    content_type = type_by_start(file)
    if content_type == "video/mp4":
        codecs = list(_mp4_codecs(file))
        if not codecs:
            raise InputError(_("That MP4 is damaged or cut short: it lists no tracks. Export it again."))
        for codec in codecs:
            if name := _first_match(UNPLAYABLE_IN_MP4, codec):
                raise unplayable(name)
    return content_type


def _first_match(patterns: dict[bytes, str], data: bytes) -> str:
    return next((name for pattern, name in patterns.items() if re.match(pattern, data, re.DOTALL)), "")


def _mp4_codecs(file: IO[bytes]) -> Iterator[bytes]:
    stretches = [(0, file.seek(0, io.SEEK_END))]
    for wanted in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd"):
        boxes = (box for stretch in stretches for box in _boxes(file, *stretch))
        stretches = [(start, end) for name, start, end in islice(boxes, MOST_BOXES) if name == wanted]
    for start, _end in stretches:
        file.seek(start + 12)  # Past a version, a count, and the first entry's size.
        yield file.read(4)


def _boxes(file: IO[bytes], start: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """The name of each, and where its content starts and ends."""
    while start + 8 <= end:
        file.seek(start)
        header = file.read(16)
        size, skip = int.from_bytes(header[:4], "big") or end - start, 8
        if size == 1:
            size, skip = int.from_bytes(header[8:], "big"), 16
        if not skip <= size <= end - start:
            return
        yield header[4:8], start + skip, start + size
        start += size
