"""YouTube's SubViewer."""

import re

from mtengine.cues import Cue, Transcript
from mtengine.formats import blocks, srt, times
from mtengine.formats.base import Source
from mtengine.formats.markup import text_lines
from mtengine.formats.rolling import unroll

TIMING = times.TimingSyntax(
    valid=re.compile(rf"(?P<start>{times.TIME})\s*,\s*(?P<end>{times.TIME})(?P<settings>)"),
    attempted=re.compile(rf"{times.TIME}\s*,\s*\d+:|\d+:\S{{0,12}},\s*{times.TIME}$|\d+:\d+:\d+\.\d+,\S*$"),
    example="0:01:02.500,0:01:05.000",
)


class Sbv:
    id = "sbv"
    label = "SBV"
    extension = ".sbv"
    media_type = "text/plain"

    def recognises(self, line: str) -> bool:
        return bool(TIMING.attempted.match(line.strip()))

    def read(self, source: Source) -> Transcript:
        head, found = blocks.scan(source.lines, TIMING, source.name)
        blocks.refuse_text_in(head, source.name)
        return Transcript(self.id, unroll([_cue(block) for block in found]))

    def write(self, transcript: Transcript) -> bytes:
        return "".join(map(_written, transcript.cues)).encode()


def _cue(block: blocks.Block) -> Cue:
    return Cue(srt.MARKUP.plain("\n".join(block.lines).replace("[br]", "\n")), block.start_ms, block.end_ms)


def _written(cue: Cue) -> str:
    lines = [srt.escape(line, TIMING) for line in text_lines(cue.text)]
    return "\n".join([times.timing_line(cue, ",", ".", hour_digits=1), *lines]) + "\n\n"
