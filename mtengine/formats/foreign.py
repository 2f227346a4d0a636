"""Files that are not transcripts we can read: what they are, and what to do about it."""

import re

from mtengine.errors import InputError
from mtengine.formats import zips

SAVE = "Save it as DOCX or plain text."
CONVERT = "Convert it to SRT or WebVTT in a subtitle editor."
COPY = "Copy the transcript into a DOCX or a text file."
OLE = b"\xd0\xcf\x11\xe0"
OLE_ENCRYPTION = "EncryptedPackage".encode("utf-16-le")

ZIPS = {
    "zip": "a ZIP archive. Unpack it, and bring the files in it.",
    "odf": f"an OpenDocument file. {SAVE}",
    "iwork": f"a Pages, Keynote or Numbers file. {SAVE}",
    "epub": f"an EPUB book. {COPY}",
    "xlsx": f"an Excel workbook. {COPY}",
    "pptx": f"a PowerPoint presentation. {COPY}",
}
SIGNATURES = {
    re.compile(signature, re.DOTALL): what
    for signature, what in {
        OLE: f"an old Office file, such as a .doc. {SAVE}",
        rb"\{\\rtf": f"an RTF document. {SAVE}",
        rb"%!PS": "a PostScript file. Convert it to PDF.",
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP"
        rb"|....ftyp(?:hei[cx]|avif)": ("an image. Run text recognition (OCR) on it, and bring the text."),
        rb"\0...ftyp|\x1aE\xdf\xa3|RIFF....(?:AVI |WAVE)|OggS\0|fLaC[\0\x80]|ID3[\x02-\x04]"
        rb"|\xff[\xfb\xf3\xf2]|FLV\x01|\0\0\x01\xba|0&\xb2u": (
            "a video or sound recording. Bring its subtitles or transcript: speech is not transcribed here."
        ),
        rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ][0 ]": (
            "an archive, but not a ZIP. Unpack it, and bring the files in it."
        ),
    }.items()
}
PROLOGUE = r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?(?:<!DOCTYPE[^>]*>\s*)?"
OPENINGS = {
    re.compile(opening, re.DOTALL | re.IGNORECASE): what
    for opening, what in {
        rf"{PROLOGUE}<(?:tt:)?tt[\s>]": f"a TTML subtitle file. {CONVERT}",
        rf"{PROLOGUE}<(?:tmx|xliff)[\s>]": "a TMX or XLIFF file. Import it as a corpus of pairs.",
        rf"{PROLOGUE}<(?:html|head|body|meta|(?:div|p|table|h1)\b(?=.*</))\b"
        r"|<!DOCTYPE html": f"an HTML page. {COPY}",
        r"<SAMI>": f"a SAMI subtitle file. {CONVERT}",
        r"<\?xml|<!DOCTYPE|<[\w:]+\s[^<>]*xmlns|<[\w:]+[^<>]*>\s*<[\w:]+[^<>]*>.*</": f"an XML file. {COPY}",
        r'(?:\[\s*)*\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,': "a JSON file. Export it as SRT or plain text.",
        r"\[Script Info\]": f"a SubStation Alpha (ASS) subtitle file. {CONVERT}",
        r"\{\d+\}\{\d+\}": f"a MicroDVD subtitle file. {CONVERT}",
        r"Scenarist_SCC": f"an SCC caption file. {CONVERT}",
    }.items()
}


def refuse_by_signature(data: bytes, name: str) -> None:
    if data.startswith(OLE) and OLE_ENCRYPTION in data:
        raise InputError(f"{name}: the document is protected by a password. Save a copy without one.")
    kind = zips.kind_of(data)
    if kind == "zip":
        zips.open_zip(data, name).close()  # One that is damaged may have been a DOCX.
    _refuse(ZIPS.get(kind), name)
    _refuse(next((what for signature, what in SIGNATURES.items() if signature.match(data)), None), name)


def refuse_by_text(lines: list[str], name: str) -> None:
    top = "\n".join(lines[:200]).lstrip()[:2000]
    _refuse(next((what for opening, what in OPENINGS.items() if opening.match(top)), None), name)


def _refuse(what: str | None, name: str) -> None:
    if what:
        raise InputError(f"{name}: this is {what}")
