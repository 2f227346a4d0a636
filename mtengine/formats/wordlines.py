"""A Word document's paragraphs in reading order, and what in it was not read."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from mtengine.formats.prose.layout import Line
from mtengine.formats.wordml import REMOVED, W, paragraph_text, setting

OWN_LINE_STYLES = ("heading", "title", "subtitle", "list bullet", "list number", "caption", "toc")
SKIPPED = {
    "{http://schemas.openxmlformats.org/drawingml/2006/picture}pic": "pictures",
    "{http://schemas.openxmlformats.org/drawingml/2006/chart}chart": "charts",
    f"{W}object": "embedded objects, such as MathType equations",
    f"{W}altChunk": "embedded documents",
    f"{W}footnoteReference": "footnotes",
    f"{W}endnoteReference": "endnotes",
    f"{W}commentReference": "comments",
}
CHANGES = [f"{W}{tag}" for tag in ("ins", "del", "moveFrom")]


class Look(NamedTuple):
    centred: bool = False
    apart: bool = False


def lines(body: Element, styles: Element) -> list[Line]:
    looks = _looks(styles)
    found: list[Line] = []
    carried = ""
    for paragraph, boxed in _paragraphs(body, boxed=False):
        properties = next(paragraph.iterchildren(f"{W}pPr"), None)
        text, carried = carried + paragraph_text(paragraph), ""
        if properties is not None and _mark_is_deleted(properties):
            carried = text
            continue
        look = _look(properties, looks.get(setting(properties, "pStyle") or "", Look()))
        found += _lines(text, look.centred, look.apart or boxed)
    return [*found, *_lines(carried, centred=False, apart=False)]


def rows(body: Element) -> list[str]:
    """The text of every paragraph, the empty ones too."""
    return [paragraph_text(paragraph) for paragraph, _ in _paragraphs(body, boxed=False)]


def remarks(body: Element) -> list[str]:
    skipped = Counter(SKIPPED[str(element.tag)] for element in body.iter(*SKIPPED))
    hidden = (mark for mark in body.iterfind(f".//{W}r/{W}rPr/{W}vanish"))
    skipped.update(
        "pieces of hidden text" for mark in hidden if setting(mark.getparent(), "vanish") is not None
    )
    listed = "; ".join(f"{what} ({count})" for what, count in skipped.items())
    found = [f"Only the text of the document was read. These were skipped: {listed}."] if skipped else []
    if next(body.iter(*CHANGES), None) is not None:
        found.append("The document has tracked changes. It was read as if all of them were accepted.")
    return found


def _lines(text: str, centred: bool, apart: bool) -> Iterator[Line]:
    gap = True
    for row in text.splitlines():
        line = Line.of(row, gap=gap, centred=centred, apart=apart)
        gap = not line.text
        if line.text:
            yield line


def _paragraphs(parent: Element, boxed: bool) -> Iterator[tuple[Element, bool]]:
    """Each with whether it is in a table cell or a text box. A box follows the paragraph it is tied to."""
    for child in parent:
        if child.tag == f"{W}p":
            yield child, boxed
            if next(child.iter(f"{W}txbxContent"), None) is not None:
                yield from _paragraphs(child, boxed=True)
        elif child.tag not in REMOVED and child.find(f"{W}trPr/{W}del") is None:
            yield from _paragraphs(child, boxed or child.tag == f"{W}tc")


def _mark_is_deleted(properties: Element) -> bool:
    return any(setting(mark, "del") is not None for mark in properties.iterchildren(f"{W}rPr"))


def _looks(styles: Element) -> dict[str, Look]:
    """By style. Its id is in the author's language, but its name is always English."""
    looks = {"Title": Look(apart=True)} | {f"Heading{level}": Look(apart=True) for level in range(1, 10)}
    for style in styles.iterchildren(f"{W}style"):
        base = looks.get(setting(style, "basedOn") or "", Look())
        named = (setting(style, "name") or "").lower().startswith(OWN_LINE_STYLES)
        looks[style.get(f"{W}styleId", "")] = _look(
            style.find(f"{W}pPr"), Look(base.centred, base.apart or named)
        )
    return looks


def _look(properties: Element | None, base: Look) -> Look:
    if properties is None:
        return base
    alignment = setting(properties, "jc")
    listed = setting(next(properties.iterchildren(f"{W}numPr"), None), "numId") is not None
    return Look(alignment == "center" if alignment else base.centred, base.apart or listed)
