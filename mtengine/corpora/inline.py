"""The text of a TMX or XLIFF segment, without other tools' tags and indentation."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from mtengine.segmentation import join_lines

if TYPE_CHECKING:
    from lxml.etree import _Element

XML = "{http://www.w3.org/XML/1998/namespace}"
# These hold the markup of the document that was translated, and none of its words.
CODES = frozenset({"bpt", "ept", "it", "ut", "bx", "ex"})
PLACEHOLDERS = frozenset({"ph", "x"})
INDENTATION = re.compile(r"(?<![ \t\n])[ \t]*+\n[ \t\n]*[ \t]")
SET_APART = re.compile(r"\n.*\n[ \t]*", re.DOTALL)


def local_name(element: "_Element") -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: "_Element", language: str, is_text: Callable[[str], bool] = lambda _: False) -> str:
    """`is_text` says whether what a placeholder stands for is part of the sentence."""
    text = _content(element, language, is_text)
    # A pretty-printer that ignores `xml:space` gives itself away by setting the content on lines of its own.
    if _keeps_spaces(element) and not SET_APART.fullmatch(text):
        return text
    return join_lines(INDENTATION.split(text.strip(" \t\n")), language)


def segments_in(element: "_Element") -> dict[str, "_Element"]:
    """The sentences that a tool has marked in an XLIFF text."""
    return {mark.get("mid", ""): mark for mark in element.iter("{*}mrk") if _is_segment(mark)}


def _content(element: "_Element", language: str, is_text: Callable[[str], bool]) -> str:
    parts = [element.text or ""]
    for child in element:
        inner = _inline(child, language, is_text)
        if _is_segment(child) and parts[-1][-1:].strip() and inner[:1].strip() and _follows_segment(child):
            inner = join_lines([parts[-1][-1], inner], language)[1:]
        parts += filter(None, [inner, child.tail])
    return "".join(parts)


def _inline(element: "_Element", language: str, is_text: Callable[[str], bool]) -> str:
    kind = local_name(element)
    if kind in CODES or element.get("mtype") == "x-sdl-deleted":
        return ""
    if kind not in PLACEHOLDERS:
        return _content(element, language, is_text)
    if "lb" in (element.get("ctype"), element.get("type")):
        return "\n"
    stands_for = element.get("equiv-text") or element.text or ""
    return stands_for if is_text(stands_for) else ""


def _is_segment(element: "_Element") -> bool:
    return element.get("mtype") == "seg"


def _follows_segment(element: "_Element") -> bool:
    previous = element.getprevious()
    return previous is not None and _is_segment(previous) and not previous.tail


def _keeps_spaces(element: "_Element") -> bool:
    settings = (each.get(f"{XML}space") for each in (element, *element.iterancestors()))
    return next(filter(None, settings), "") == "preserve"
