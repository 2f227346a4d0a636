"""Cuts paragraphs at their time marks. Each passage becomes a cue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mtengine.formats.limits import MAX_CUE_CHARACTERS
from mtengine.formats.prose import marks
from mtengine.formats.prose.layout import Paragraph
from mtengine.formats.prose.marks import Mark
from mtengine.formats.prose.wrapping import runs_on
from mtengine.segmentation.punctuation import has_stop

PUNCTUATION = re.compile(r"[.,;:?!।]+(?=\s|$)")


@dataclass(slots=True)
class Passage:
    text: str = ""
    starts_paragraph: bool = False
    marks: list[Mark] = field(default_factory=list)
    """Those just before it."""
    speaker: str = ""


def passages(paragraphs: list[Paragraph]) -> list[Passage]:
    """The last one has no text if it only carries closing marks."""
    found = [Passage()]
    above: Paragraph | None = None
    for paragraph in paragraphs:
        if paragraph.stamp:
            found[-1].marks.append(Mark(paragraph.stamp, paragraph.stamp))
        for part in marks.split(paragraph.text):
            if isinstance(part, Mark):
                found[-1].marks.append(part)
            elif text := _after_punctuation(part.strip(), found):
                found[-1].starts_paragraph = paragraph is not above and _is_new(paragraph, above, found, text)
                for piece in _within_limit(text):
                    found[-1].text, found[-1].speaker = piece, paragraph.speaker
                    found.append(Passage())
                above = paragraph
    return found if found[-1].marks else found[:-1]


def _after_punctuation(text: str, found: list[Passage]) -> str:
    """Gives the stop in `like this (Refer Slide Time: 6:30). Next` back to its sentence."""
    punctuation = found[-1].marks and PUNCTUATION.match(text)
    if not punctuation:
        return text
    if len(found) > 1 and not has_stop(found[-2].text) and found[-2].text[-1] not in ",;:":
        found[-2].text += punctuation[0][:3]
    return text[punctuation.end() :].lstrip()


def _is_new(paragraph: Paragraph, above: Paragraph | None, found: list[Passage], text: str) -> bool:
    """A slide or a time may stand between the halves of a sentence."""
    if above is None or above.apart or paragraph.apart or paragraph.speaker != above.speaker:
        return True
    if paragraph.stamp:
        return False
    before = found[-2].text
    caseless = not text[0].isupper() and not has_stop(before)
    return not (found[-1].marks and (caseless or runs_on(before, text)))


def _within_limit(text: str) -> Iterator[str]:
    room = MAX_CUE_CHARACTERS - 10
    start = 0
    while len(text) - start > room:
        ends = (text.rfind(mark, start + room // 2, start + room) + 1 for mark in (". ", "। ", "。", " "))
        end = next(filter(None, ends), start + room)
        if piece := text[start:end].strip():
            yield piece
        start = end
    yield text[start:].strip()
