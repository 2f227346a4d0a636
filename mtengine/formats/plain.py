"""Plain or pasted text, including what `pdftotext` writes."""

from mtengine.cues import Transcript
from mtengine.formats import prose
from mtengine.formats.base import Source
from mtengine.formats.limits import MAX_DOCUMENT_CHARACTERS, check_count
from mtengine.formats.prose.layout import Line, Page, measure
from mtengine.formats.prose.pages import split_at_page_numbers

CENTRING_INDENT = 10


class PlainText:
    id = "txt"
    label = "Plain text"
    extension = ".txt"
    media_type = "text/plain"

    def read(self, source: Source) -> Transcript:
        text = "\n".join(source.lines)
        check_count(len(text), MAX_DOCUMENT_CHARACTERS, "characters", source.name)
        width = measure([len(line.rstrip()) for line in text.splitlines()])
        pages = [_page(page, width) for page in text.split("\f")]
        return prose.transcript(self.id, pages if pages[1:] else split_at_page_numbers(pages[0]), source.name)


def _page(text: str, width: int) -> Page:
    lines = text.splitlines()
    margin = min((_indent(line) for line in lines if line.strip()), default=0)
    return [
        Line.of(line, gap=not above.strip(), centred=_is_centred(line, margin, width))
        for above, line in zip(["", *lines], lines, strict=False)
        if line.strip()
    ]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_centred(line: str, margin: int, width: int) -> bool:
    left, right = _indent(line) - margin, width - len(line.rstrip())
    return left >= CENTRING_INDENT or (left >= 3 and abs(left - right) <= 3)
