"""Finds cues by their timing lines, since real files have blank lines and numbers wherever they like."""

from collections.abc import Container
from dataclasses import dataclass, field
from itertools import pairwise

from mtengine.errors import InputError
from mtengine.formats import times
from mtengine.formats.limits import MAX_CUE_CHARACTERS, MAX_CUES


@dataclass(slots=True)
class Block:
    """A timing line and everything up to the next one."""

    start_ms: int
    end_ms: int
    settings: str
    lines: list[str] = field(default_factory=list)
    identifier: str = ""


def scan(
    lines: list[str], syntax: times.TimingSyntax, name: str, comments: Container[int] = ()
) -> tuple[list[str], list[Block]]:
    """The lines before the first cue, and the cues. `comments` are lines that open none, by number."""
    head: list[str] = []
    blocks: list[Block] = []
    body, size = head, 0
    for number, line in enumerate(lines, 1):
        try:
            block = _opened_by(line.strip(), syntax) if ":" in line and number not in comments else None
            if block:
                _check(block, blocks)
                blocks.append(block)
                body, size = block.lines, 0
            else:
                body.append(line)
                size += len(line) + 1
            if size > MAX_CUE_CHARACTERS:
                raise ValueError(f"more than {MAX_CUE_CHARACTERS:,} characters pass without a new cue.")
        except ValueError as cause:
            raise InputError(f"{name}, line {number}: {cause}") from None
    if not blocks:
        raise InputError(f"{name}: the file has no cues.")
    return head, blocks


def _opened_by(line: str, syntax: times.TimingSyntax) -> Block | None:
    if timing := syntax.valid.fullmatch(line):
        return Block(times.parse(timing["start"]), times.parse(timing["end"]), timing["settings"].strip())
    if syntax.attempted.match(line):
        raise ValueError(f"the times in “{line[:60]}” cannot be read. Write them as {syntax.example}.")
    return None


def _check(block: Block, earlier: list[Block]) -> None:
    if block.end_ms < block.start_ms:
        end, start = times.brief(block.end_ms), times.brief(block.start_ms)
        raise ValueError(f"the cue ends ({end}) before it starts ({start}).")
    if earlier and block.start_ms < earlier[-1].start_ms >= block.end_ms:
        raise ValueError(
            f"time goes back from {times.brief(earlier[-1].start_ms)} to {times.brief(block.start_ms)}. "
            "Correct the time or, if a second transcript starts here, split the file."
        )
    if len(earlier) == MAX_CUES:
        raise ValueError(f"the file is over the limit of {MAX_CUES:,} cues. Split it.")


def take_numbers(head: list[str], blocks: list[Block]) -> None:
    """Move each cue's number from the end of the lines before it to its `identifier`."""
    blocks[0].identifier = blocks[0].identifier or _take_number(head, None)
    for previous, block in pairwise(blocks):
        block.identifier = block.identifier or _take_number(previous.lines, previous.identifier)


def _take_number(lines: list[str], previous: str | None) -> str:
    at = max((index for index, line in enumerate(lines) if line.strip()), default=None)
    if at is None or not _is_number(number := lines[at].strip()):
        return ""
    # A cue's text may be a number too, so a cue number must sit or count like one.
    touches_timing = at == len(lines) - 1
    after_blank = at > 0 and not lines[at - 1].strip()
    numbered = previous is not None and _is_number(previous)
    counts_on = numbered and int(number) == int(previous or 0) + 1
    if previous is None or counts_on or (touches_timing and (after_blank or (numbered and at > 0))):
        del lines[at:]
        return number
    return ""


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def refuse_text_in(head: list[str], name: str) -> None:
    for number, line in enumerate(head, 1):
        if line.strip():
            raise InputError(
                f"{name}, line {number}: “{line.strip()[:60]}” comes before the first cue and has no times. "
                "Give it times or remove it."
            )
