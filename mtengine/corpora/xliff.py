"""The translation units of an XLIFF 1.x file, whoever wrote it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mtengine.corpora.inline import XML, local_name
from mtengine.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element

REVIEWED_STATES = frozenset({"final", "signed-off"})
SUGGESTIONS = frozenset({"mt-suggestion", "leveraged-mt", "fuzzy-match"})
UNPROTECTED_TEXT = ".//text()[normalize-space()][not(ancestor::*[@mtype='protected'])]"


@dataclass(frozen=True, slots=True)
class Unit:
    element: "_Element"
    source: "_Element"
    target: "_Element | None"
    doc: str
    source_tag: str
    """As the file spells it. Empty if the file does not say."""
    target_tag: str

    @property
    def is_confirmed(self) -> bool | None:
        """None if the file does not say."""
        state = self._of_target("state")
        # The state comes first, as a tool that knows only states leaves an old approval in place.
        if state == "new" or state.startswith("needs-"):
            return False
        return True if self._is_reviewed or state == "translated" else None

    @property
    def is_translation(self) -> bool:
        """Some tools call a machine's suggestion `translated`, so only a review outweighs that mark."""
        is_suggestion = self._of_target("state-qualifier") in SUGGESTIONS and not self._is_reviewed
        return not (self._is_locked or self.is_confirmed is False or is_suggestion)

    @property
    def _is_locked(self) -> bool:
        """Marked as not to be translated, so its target is only a copy."""
        is_protected = len(self.source) > 0 and not self.source.xpath(UNPROTECTED_TEXT)
        return is_protected or self.element.get("translate") == "no"

    @property
    def _is_reviewed(self) -> bool:
        return self._of_target("state") in REVIEWED_STATES or self.element.get("approved") == "yes"

    def _of_target(self, attribute: str) -> str:
        return "" if self.target is None else self.target.get(attribute, "").strip().lower()


def units(root: "_Element", name: str) -> Iterator[Unit]:
    if root.get("version", "").startswith("2") or ":xliff:document:2" in str(root.tag):
        raise InputError(f"{name}, line {root.sourceline}: this is XLIFF 2. Save it as XLIFF 1.2.")
    for file in root.iter("{*}file"):
        for element in file.iter("{*}trans-unit"):
            yield _unit(element, file, name)


def _unit(element: "_Element", file: "_Element", name: str) -> Unit:
    # Only direct children: an `alt-trans` has a source and a target of its own.
    parts = {local_name(child): child for child in element}
    if "source" not in parts:
        raise InputError(
            f"{name}, line {element.sourceline}: the trans-unit has no source. Add or remove it."
        )
    source, target = parts["source"], parts.get("target")
    tags = _tag(file, "source-language", source), _tag(file, "target-language", target)
    return Unit(element, source, target, file.get("original", ""), *tags)


def _tag(file: "_Element", attribute: str, text: "_Element | None") -> str:
    return file.get(attribute) or ("" if text is None else text.get(f"{XML}lang", ""))
