"""Small translated lectures."""

from io import BytesIO
from zipfile import ZipFile

from lxml import etree

from mtengine.cues import Cue, Segment, Span, Transcript
from mtengine.exports import EXPORTS, Row, Status, TranslatedLecture
from mtengine.recueing.limits import Limits
from mtengine.segmentation import segment

NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "x": "urn:oasis:names:tc:xliff:document:1.2",
}
AWKWARD = 'if a < b && c > "d": #include <stdio.h> ]]> {1,2}'


def key(number):
    return f"{number + 1}-3-9f2c1a"


def translated(cues, texts, target="fr", segments=None, **extras):
    """Each text is confirmed, unless it is a pair of text and status."""
    texts = [(text, Status.CONFIRMED) if isinstance(text, str) else text for text in texts]
    pairs = zip(segments or segment(cues, "en"), texts, strict=True)
    rows = tuple(Row(each, *text, key(number)) for number, (each, text) in enumerate(pairs))
    return TranslatedLecture("Week 1", "en", target, Transcript("srt", tuple(cues), extras), rows, Limits())


def spoken(*texts, target="fr"):
    """One sentence to a cue, without pauses."""
    cues = [Cue(f"This is sentence {n + 1}.", 3000 * n, 3000 * (n + 1)) for n in range(len(texts))]
    segments = [
        Segment(cue.text, cue.start_ms, cue.end_ms, (Span(n, 0, len(cue.text)),))
        for n, cue in enumerate(cues)
    ]
    return translated(cues, texts, target, segments)


def unfinished():
    return spoken("Un.", ("Deux.", Status.DRAFT), ("Trois.", Status.UNCONFIRMED), ("", Status.DRAFT))


def export(export_id, lecture):
    return EXPORTS[export_id].write(lecture)


def part(docx, name="word/document.xml"):
    return etree.fromstring(ZipFile(BytesIO(docx)).read(name))


def find(element, path):
    return element.xpath(path, namespaces=NAMESPACES)


def lines_of(docx):
    return ["".join(find(paragraph, ".//w:t/text()")) for paragraph in find(part(docx), "//w:p")]
