"""Small recordings, and the skeletons of larger ones."""

import io
import wave


def wav(seconds):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(120 + n % 17 for n in range(8000 * seconds)))
    return buffer.getvalue()


def _box(name, content):
    return (8 + len(content)).to_bytes(4, "big") + name + content


def mp4(*codecs):
    """With its tracks after its data, as most encoders write it."""

    def track(codec):
        content = _box(b"stsd", bytes(8) + _box(codec, bytes(20)))
        for name in (b"stbl", b"minf", b"mdia", b"trak"):
            content = _box(name, content)
        return content

    tracks = _box(b"moov", b"".join(map(track, codecs)))
    return _box(b"ftyp", b"isom" + bytes(4)) + _box(b"mdat", bytes(70_000)) + tracks
