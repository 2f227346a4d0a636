"""TermBase eXchange. The editions of 2008 and 2019 are read, and that of 2008 is written."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from mtengine import languages
from mtengine.corpora.columns import columns_of
from mtengine.corpora.inline import XML, local_name
from mtengine.errors import InputError
from mtengine.formats import xml
from mtengine.glossary.terms import Kind, Term

MARKUP = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*<(?:[?!]|(?:\w+:)?(?:martif|tbx)\b)")
STATUS = frozenset({"administrativeStatus", "normativeAuthorization", "usageStatus"})
NOTES = frozenset({"note", "definition", "usageNote"})
NOT_TO_BE_USED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")
PREFERRED, ADMITTED, DEPRECATED = (
    f"{status}Term-admn-sts" for status in ("preferred", "admitted", "deprecated")
)


class _Name(NamedTuple):
    """One way of naming a concept in one language."""

    text: str
    status: str
    notes: list[str]


def recognises(data: bytes) -> bool:
    return bool(MARKUP.match(data[:200].replace(b"\0", b"")))


def read(data: bytes, name: str, source: str, target: str) -> Iterator[tuple[str, Term]]:
    root = xml.parse(data, name)
    if local_name(root) not in ("martif", "tbx"):
        raise InputError(f"{name}: this is XML, but not TBX. Export the terms as TBX, CSV or XLSX.")
    tags = sorted({_tag(section) for section in root.iter("{*}langSet", "{*}langSec")})
    if tags and not _places(tuple(tags), target):
        raise InputError(
            f"{name}: no term is in {languages.name(target)} ({target}). "
            f"The file has: {', '.join(tags)[:120]}."
        )
    for entry in root.iter("{*}termEntry", "{*}conceptEntry"):
        yield from ((f"{name}, line {entry.sourceline}", term) for term in _terms(entry, source, target))


def write(terms: Sequence[Term], source: str, target: str) -> bytes:
    root = etree.Element("martif", {"type": "TBX", f"{XML}lang": source})
    _nested(root, "martifHeader", "fileDesc", "sourceDesc", "p").text = "Translingua"
    body = _nested(root, "text", "body")
    by_source: dict[str, list[Term]] = {}
    for term in terms:
        by_source.setdefault(term.source, []).append(term)
    for number, (text, translations) in enumerate(by_source.items(), 1):
        entry = etree.SubElement(body, "termEntry", id=f"c{number}")
        if text:
            _nested(etree.SubElement(entry, "langSet", {f"{XML}lang": source}), "tig", "term").text = text
        _write_translations(etree.SubElement(entry, "langSet", {f"{XML}lang": target}), translations)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _write_translations(section: etree._Element, terms: list[Term]) -> None:
    best = next((term for term in terms if term.kind != Kind.FORBIDDEN), None)
    for term in terms:
        group = etree.SubElement(section, "tig")
        etree.SubElement(group, "term").text = term.target
        status = DEPRECATED if term.kind == Kind.FORBIDDEN else PREFERRED if term is best else ADMITTED
        etree.SubElement(group, "termNote", type="administrativeStatus").text = status
        if term.note:
            etree.SubElement(group, "note").text = term.note


def _nested(parent: etree._Element, *names: str) -> etree._Element:
    for name in names:
        parent = etree.SubElement(parent, name)
    return parent


def _terms(entry: etree._Element, source: str, target: str) -> Iterator[Term]:
    sections = list(entry.iterchildren("{*}langSet", "{*}langSec"))
    tags = tuple(map(_tag, sections))
    sources, targets = (
        [name for place in _places(tags, language) for name in _names(sections[place])] or [_Name("", "", [])]
        for language in (source, target)
    )
    for said in sources:
        for name in sorted(targets, key=lambda name: not name.status.startswith("preferred")):
            kind = Kind.FORBIDDEN if name.status.startswith(NOT_TO_BE_USED) else Kind.PREFERRED
            notes = dict.fromkeys([*name.notes, *said.notes, *_fields(entry, NOTES)])
            if said.text or name.text:
                yield Term(said.text, name.text, kind, " · ".join(notes))


def _names(section: etree._Element) -> Iterator[_Name]:
    for group in section.iterchildren("{*}tig", "{*}ntig", "{*}termSec"):
        status = "".join(_fields(group, STATUS)[:1]).casefold().replace(" ", "")
        for term in group.iter("{*}term"):
            yield _Name(_text(term), status, _fields(group, NOTES) + _fields(section, NOTES))


def _fields(holder: etree._Element, wanted: frozenset[str]) -> list[str]:
    """A field is named by its `type` or by its tag, and may stand in a group such as `descripGrp`."""
    found = []
    for child in holder.iterchildren("*"):
        if local_name(child).endswith("Grp"):
            found += _fields(child, wanted)
        elif child.get("type", local_name(child)) in wanted and (text := _text(child)):
            found.append(text)
    return found


def _text(element: etree._Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False).strip()


def _tag(section: etree._Element) -> str:
    return section.get(f"{XML}lang") or section.get("lang", "")


@lru_cache(maxsize=256)
def _places(tags: tuple[str, ...], language: str) -> list[int]:
    return columns_of(language, list(tags))
