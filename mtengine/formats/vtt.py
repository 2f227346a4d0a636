"""WebVTT."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from mtengine.cues import Cue, Transcript
from mtengine.formats import blocks, times
from mtengine.formats.base import Source
from mtengine.formats.markup import Markup, text_lines
from mtengine.formats.rolling import unroll

# A lecture may well say “WebVTT is…” at the start of a line.
SIGNATURE = re.compile(r"\s*(?:WEBVTT|(?i:webvtt)\s*(?:$|-|(?i:file)\s*$))")
CLASSES = r"(?:\.[^\s<>.]+)*"
VOICE = re.compile(rf"<v{CLASSES}(?:[^\S\n]([^<>\n]*))?>")
TAG = re.compile(
    rf"</?(?:[biuc]|ruby|rt){CLASSES}>|<[biuc]\.[^<>\n]*>|<(?:v|lang){CLASSES}(?:[^\S\n][^<>\n]*)?>"
    rf"|</(?:v|lang)>|<{times.TIME}>|<font [^<>\n]*>|</font>|\{{\\an\d\}}"
)
# `html.unescape` alone would turn the `&copy=1` of a URL into `©=1`.
ENTITY = re.compile(r"&#?\w{1,32};")
COMMENT = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)[ \t]*(?:\n|$)")
TIMING = replace(times.ARROW_TIMING, example="00:01:02.500 --> 00:01:05.000")


def _unescape(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _escape(line: str) -> str:
    escaped = html.escape(line, quote=False).replace("{\\an", "&#123;\\an")
    return escaped.replace(":", "&#58;") if TIMING.attempted.match(escaped) else escaped


MARKUP = Markup("vtt", TAG, _unescape, _escape)


class WebVtt:
    id = "vtt"
    label = "WebVTT"
    extension = ".vtt"
    media_type = "text/vtt"

    def recognises(self, line: str) -> bool:
        return bool(SIGNATURE.match(line))

    def read(self, source: Source) -> Transcript:
        head, found = blocks.scan(source.lines, TIMING, source.name, set(_comment_lines(source.lines)))
        for before, block in zip([head, *(block.lines for block in found)], found, strict=False):
            block.identifier = _take_identifier(before)
        blocks.take_numbers(head, found)
        cues, notes = [], ""
        for block in found:
            marked, notes_after = _text_and_notes(block.lines)
            cues.append(_cue(block, marked, notes))
            notes = notes_after
        header = "WEBVTT" + "\n".join(head).strip()[6:]
        return Transcript(self.id, unroll(cues), {"header": header, "footer": notes})

    def write(self, transcript: Transcript) -> bytes:
        extras = transcript.extras if transcript.format == self.id else {}
        cues = (_written(cue, transcript.format) for cue in transcript.cues)
        paragraphs = [extras.get("header", "WEBVTT"), *cues, extras.get("footer")]
        return "".join(f"{paragraph}\n\n" for paragraph in paragraphs if paragraph).encode()


def _comment_lines(lines: list[str]) -> Iterator[int]:
    """A note or a style may quote times. Only a blank line or a true arrow ends it."""
    inside, above = False, ""
    for number, line in enumerate(lines, 1):
        inside = (
            bool(line.strip()) and "-->" not in line and (inside or (not above and bool(COMMENT.match(line))))
        )
        above = line.strip()
        if inside:
            yield number


def _take_identifier(lines: list[str]) -> str:
    """The line that stands alone just above a timing line."""
    alone = len(lines) > 1 and not (lines[-2].strip() if lines[0].strip() else lines[-2])
    return lines.pop().strip() if alone and not COMMENT.match(lines[-1]) else ""


def _text_and_notes(lines: list[str]) -> tuple[str, str]:
    first, *rest = re.split(r"\n[ \t]*\n\s*", "\n".join(["", *lines]).rstrip())
    notes = [paragraph for paragraph in rest if COMMENT.match(paragraph)]
    text = [first, *(paragraph for paragraph in rest if not COMMENT.match(paragraph))]
    return "\n".join(text_lines("\n".join(text))), "\n\n".join(notes)


def _cue(block: blocks.Block, marked: str, notes: str) -> Cue:
    speakers = ""
    if VOICE.search(marked):
        marked = "\n".join(text_lines(_one_voice_a_line(marked)))
        speakers = _speakers(marked)
    # Files in the wild leave `-->` unescaped, where a browser would end the cue.
    return MARKUP.cue(block, marked.replace("-->", "--&gt;"), speaker=speakers, notes=notes)


def _one_voice_a_line(marked: str) -> str:
    def broken(voice: re.Match[str]) -> str:
        line_so_far = marked[marked.rfind("\n", 0, voice.start()) + 1 : voice.start()]
        return f"\n{voice[0]}" if VOICE.search(line_so_far) else voice[0]

    return VOICE.sub(broken, marked)


def _speakers(marked: str) -> str:
    names, name = [], ""
    for line in marked.split("\n"):
        if voice := VOICE.search(line):
            name = _unescape(voice[1] or "").strip()
        if MARKUP.plain(line):
            names.append(name)
    return name if len(set(names)) < 2 else "\n".join(names)


def _written(cue: Cue, source_format: str) -> str:
    extras = cue.extras if source_format == WebVtt.id else {}
    timing = f"{times.timing_line(cue, ' --> ', '.')} {extras.get('settings', '')}".rstrip()
    lines = MARKUP.lines(cue, source_format)
    if "speaker" in cue.extras and not MARKUP.original(cue, source_format):
        lines = [_voiced(cue, number, line) for number, line in enumerate(lines)]
    written = "\n".join(filter(None, [extras.get("id"), timing, *lines]))
    return "\n\n".join(filter(None, [extras.get("notes"), written]))


def _voiced(cue: Cue, number: int, line: str) -> str:
    name = cue.speaker_of(number)
    if "\n" in cue.extras["speaker"]:
        return f"<v {_escape(name)}>{line}</v>" if name else line
    return line if number else f"<v {_escape(name)}>{line}"
