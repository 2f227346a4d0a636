"""Word documents."""

from zipfile import ZipFile

from lxml.etree import _Element as Element

from mtengine.cues import Transcript
from mtengine.errors import InputError
from mtengine.formats import prose, wordlines, xml, zips
from mtengine.formats.base import Source
from mtengine.formats.limits import MAX_DOCUMENT_LINES, MAX_DOCX_XML_BYTES, check_count
from mtengine.formats.prose.garbling import about_symbols
from mtengine.formats.subtitles import subtitle_format
from mtengine.formats.wordml import M, W, paragraph_text

__all__ = ["Docx", "W", "body", "is_docx", "paragraph_text"]

STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/math": M[1:-1].encode(),
}


class Docx:
    id = "docx"
    label = "DOCX"
    extension = ".docx"
    media_type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

    def read(self, source: Source) -> Transcript:
        content = body(source.data, source.name)
        with zips.open_zip(source.data, source.name) as package:
            lines = wordlines.lines(content, _part(package, "word/styles.xml", source.name))
        texts = [line.text for line in lines]
        # People paste subtitles into Word to correct them.
        if plugin := subtitle_format(texts):
            return plugin.read(Source("\n".join(wordlines.rows(content)).encode(), source.name))
        remarks = [*wordlines.remarks(content), *about_symbols("\n".join(texts))]
        return prose.transcript(self.id, [lines], source.name, remarks)


def is_docx(data: bytes) -> bool:
    return zips.kind_of(data) == "docx"


def body(data: bytes, name: str) -> Element:
    """The document's `w:body`."""
    with zips.open_zip(data, name) as package:
        found = _part(package, _main_path(package, name), name).find(f"{W}body")
    if found is None:
        raise InputError(f"{name}: the Word document has no body. Open it in Word and save it again.")
    check_count(sum(1 for _ in found.iter(f"{W}p")), MAX_DOCUMENT_LINES, "paragraphs", name)
    return found


def _main_path(package: ZipFile, name: str) -> str:
    """Word for the web calls it `document2.xml`."""
    for link in _part(package, "_rels/.rels", name):
        if link.get("Type", "").endswith("/officeDocument"):
            return link.get("Target", "").lstrip("/")
    return "word/document.xml"


def _part(package: ZipFile, path: str, name: str) -> Element:
    """A part that is not there reads as an empty one."""
    if path not in package.namelist():
        return xml.parse(b"<absent/>", name)
    content = zips.read_member(package, package.getinfo(path), MAX_DOCX_XML_BYTES, name)
    for strict, usual in STRICT_NAMESPACES.items():
        content = content.replace(strict, usual)
    return xml.parse(content, f"{name} ({path})")
