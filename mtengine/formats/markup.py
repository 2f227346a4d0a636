"""Tells formatting from text. Only known tags are formatting, so `<stdio.h>` and `a < b` stay."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from mtengine.cues import Cue
from mtengine.formats.blocks import Block
from mtengine.formats.decoding import NOT_TEXT

SHARED_TAG = re.compile(r"</?[biu]>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Markup:
    """One format's tags and escapes."""

    format: str
    tag: re.Pattern[str]
    unescape: Callable[[str], str]
    escape: Callable[[str], str]
    """Makes one line of text safe to write."""

    def plain(self, marked: str) -> str:
        return "\n".join(text_lines(self.unescape(self.tag.sub("", marked))))

    def cue(self, block: Block, marked: str, **extras: str) -> Cue:
        text = self.plain(marked)
        if text != marked:
            extras |= {"markup": marked, "style": self._style(marked)}
        extras |= {"id": block.identifier, "settings": block.settings}
        return Cue(text, block.start_ms, block.end_ms, {key: value for key, value in extras.items() if value})

    def lines(self, cue: Cue, source_format: str) -> list[str]:
        """The cue's text as this format writes it, with as much of its formatting as still applies."""
        if original := self.original(cue, source_format):
            return original.split("\n")
        tags = self.tag.findall(cue.extras.get("style", ""))
        if source_format != self.format:
            tags = [tag.lower() for tag in tags if SHARED_TAG.fullmatch(tag)]
        closing = "".join(f"</{_name(tag)}>" for tag in reversed(tags) if _name(tag))
        return ["".join(tags) + self.escape(line) + closing for line in text_lines(cue.text)]

    def original(self, cue: Cue, source_format: str) -> str:
        """The cue as its file had it, unless the format or the words have changed since."""
        marked = cue.extras.get("markup", "")
        return marked if source_format == self.format and self.plain(marked) == cue.text else ""

    def _style(self, marked: str) -> str:
        """The tags that cover the whole cue. Only those can be carried over to a translation."""
        tags = self.tag.findall(marked)
        active: list[str] = []
        covering: list[str] | None = None
        for text, tag in zip(self.tag.split(marked), [*tags, ""], strict=True):
            if text.strip():
                covering = [each for each in (active if covering is None else covering) if each in active]
            if tag.startswith("</"):
                active = [each for each in active if _name(each) != _name(tag)]
            elif _name(tag) not in ("", "v", "lang", "ruby", "rt") and len(active) < 8:
                active.append(tag)
        position = [tag for tag in tags if tag.startswith("{\\an")][:1]
        return "".join(position + (covering or []))


def _name(tag: str) -> str:
    found = re.match(r"</?([a-zA-Z]+)", tag)
    return found[1].lower() if found else ""


def text_lines(text: str) -> list[str]:
    """The lines that show something. A blank one would end the cue."""
    return [stripped for line in NOT_TEXT.sub("", text).splitlines() if (stripped := line.strip())]
