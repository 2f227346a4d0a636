"""Our XLIFF, as a CAT tool saved it."""

from mtengine.corpora.inline import text_of
from mtengine.corpora.xliff import Unit, units
from mtengine.errors import InputError
from mtengine.exports.base import EditedRow, Edits
from mtengine.exports.edited.keys import key_in, target_of
from mtengine.exports.escaping import restore_controls
from mtengine.formats import xml
from mtengine.formats.limits import MAX_FILE_BYTES, check_size


def read(data: bytes, name: str) -> Edits:
    check_size(len(data), MAX_FILE_BYTES, name)
    root = xml.parse(data, name)
    found = list(units(root, name))
    if not any(map(_key, found)):
        raise InputError(
            f"{name}, line {(found[0].element if found else root).sourceline}: no trans-unit has an id from "
            "Translingua. Export the lecture as XLIFF and edit that file."
        )
    target = _target(found, name)
    rows = (_row(unit, target or "en") for unit in found)
    return Edits(target, tuple(row for row in rows if row.key or row.text.strip()))


def _key(unit: Unit) -> str:
    """Some tools number the units afresh, and keep the old id as the name."""
    return key_in(unit.element.get("id", "")) or key_in(unit.element.get("resname", ""))


def _target(found: list[Unit], name: str) -> str | None:
    first = None
    for unit in found:
        where = f"{name}, line {unit.element.sourceline}"
        target = target_of(unit.target_tag, where)
        first = first or target
        if target and target != first:
            raise InputError(
                f"{where}: the file has both {first} and {target}. Save each language on its own."
            )
    return first


def _row(unit: Unit, target: str) -> EditedRow:
    # We export no tags, so a placeholder in the source is text that the tool has set apart, such as `{1}`.
    source = text_of(unit.source, "en", is_text=lambda _: True)
    text = "" if unit.target is None else text_of(unit.target, target, is_text=source.__contains__)
    return EditedRow(_key(unit), restore_controls(source), restore_controls(text), unit.is_confirmed)
