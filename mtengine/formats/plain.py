"""Plain or pasted text, including what `pdftotext` writes."""

from itertools import pairwise

from mtengine.cues import Transcript
from mtengine.formats import prose
from mtengine.formats.base import Source
from mtengine.formats.limits import MAX_DOCUMENT_CHARACTERS, MAX_DOCUMENT_LINES, MAX_PAGES, check_count
from mtengine.formats.prose.layout import Line, Page, margins, measure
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
        check_count(text.count("\f"), MAX_PAGES, "pages", source.name)
        lines = text.splitlines()
        check_count(len(lines), MAX_DOCUMENT_LINES, "lines", source.name)
        width = measure([len(line.rstrip()) for line in lines])
        pages = [_page(page, width) for page in text.split("\f")]
        return prose.transcript(self.id, pages if pages[1:] else split_at_page_numbers(pages[0]), source.name)


def _page(text: str, width: int) -> Page:
    lines = [line.rstrip() for line in text.splitlines()]
    rows = [(line, not above.strip()) for above, line in pairwise(["", *lines]) if line.strip()]
    indents = [len(line) - len(line.lstrip()) for line, _ in rows]
    edge, shared = min(indents, default=0), margins(indents)
    return [
        Line.of(line, gap=gap, centred=left not in shared and _is_centred(left - edge, width - len(line)))
        for (line, gap), left in zip(rows, indents, strict=True)
    ]


def _is_centred(left: int, right: int) -> bool:
    return left >= CENTRING_INDENT or (left >= 3 and abs(left - right) <= 3)
