"""SubRip."""

import html
import re

from mtengine.cues import Cue, Transcript
from mtengine.formats import blocks, times
from mtengine.formats.base import Source
from mtengine.formats.markup import Markup, text_lines
from mtengine.formats.rolling import unroll

ATTRIBUTE = r"""\s+[a-z-]+\s*=\s*(?:"[^"<>\n]*"|'[^'<>\n]*'|[^\s"'<>]+)"""
# Override tags are named one by one, because `{\alpha}` and `{\bf x}` are a lecture's formulae.
OVERRIDE = r"\\(?:(?:an?|[bius]|fs)\d+|(?:pos|move|fad)\([\d., -]*\)|\d?c&H[0-9a-f]+&?)"
TAG = re.compile(rf"</?[biu]>|<font(?:{ATTRIBUTE})*\s*>|</font>|\{{(?:{OVERRIDE})+\}}", re.IGNORECASE)
# Not part of the format, but converters leave them behind and players decode them.
ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#39);")
# The format has no escapes. An invisible word joiner keeps text from being read as a tag or a time.
JOINER = "\u2060"
GUARDED = re.compile(rf"(?:^|(?<=[<{{&\[])){JOINER}", re.MULTILINE)
LOOKS_LIKE_MARKUP = re.compile(rf"{TAG.pattern}|{ENTITY.pattern}|\[br\]", re.IGNORECASE)


def unescape(text: str) -> str:
    return GUARDED.sub("", ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def escape(line: str, timing: times.TimingSyntax = times.ARROW_TIMING) -> str:
    guarded = LOOKS_LIKE_MARKUP.sub(lambda found: found[0][0] + JOINER + found[0][1:], line)
    return JOINER + guarded if timing.attempted.match(line) else guarded


MARKUP = Markup("srt", TAG, unescape, escape)


class Srt:
    id = "srt"
    label = "SRT"
    extension = ".srt"
    media_type = "application/x-subrip"

    def recognises(self, line: str) -> bool:
        return bool(times.ARROW_TIMING.attempted.match(line.strip()))

    def read(self, source: Source) -> Transcript:
        head, found = blocks.scan(source.lines, times.ARROW_TIMING, source.name)
        blocks.take_numbers(head, found)
        blocks.refuse_text_in(head, source.name)
        return Transcript(self.id, unroll([_cue(block) for block in found]))

    def write(self, transcript: Transcript) -> bytes:
        written = (_written(number, cue, transcript.format) for number, cue in enumerate(transcript.cues, 1))
        return "".join(written).encode()


def _cue(block: blocks.Block) -> Cue:
    block.identifier = ""  # Cue numbers only count, and are written afresh.
    return MARKUP.cue(block, "\n".join(text_lines("\n".join(block.lines))))


def _written(number: int, cue: Cue, source_format: str) -> str:
    settings = cue.extras.get("settings", "") if source_format == Srt.id else ""
    timing = f"{times.timing_line(cue, ' --> ', ',')} {settings}".rstrip()
    return "\n".join([str(number), timing, *MARKUP.lines(cue, source_format)]) + "\n\n"
