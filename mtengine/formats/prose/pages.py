"""Takes away what paging added: page numbers, and running headers and footers."""

import re
from collections import Counter
from itertools import pairwise

from mtengine.formats.prose import marks
from mtengine.formats.prose.layout import Line, Page, measure, quoted
from mtengine.formats.prose.titles import is_credit
from mtengine.formats.prose.wrapping import FULL
from mtengine.segmentation.punctuation import has_stop

EDGE_LINES = 3
LEAST_LINES_ON_A_PAGE = 10
PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?P<word>page ?|p\. ?)?(?P<number>\d{1,5})(?: ?(?:of|/) ?\d+| ?\| ?p ?a ?g ?e)?[-–—\]) ]*",
    re.IGNORECASE,
)
NUMBER = re.compile(r"(?<![\d:])\d{1,5}(?![\d:])")
NOTICE = re.compile(r"©|copyright|rights reserved|www\.|https?:", re.IGNORECASE)

Key = tuple[str, int, str]


def join_pages(pages: list[Page]) -> tuple[list[Line], list[str]]:
    """The lines of text, and a remark on what was left out."""
    if len(pages) == 1:
        return pages[0], []
    running = _Running(pages)
    lines: list[Line] = []
    for number, page in enumerate(pages, 1):
        if body := running.trimmed(page, number):
            # The space above a page's first line says nothing about paragraphs.
            lines += [body[0]._replace(gap=False), *body[1:]]
    headers = list({NUMBER.sub("", text): text for text in reversed(running.removed)}.values())
    return lines, [f"Left out as a running header or footer: {quoted(headers)}."] if headers else []


def split_at_page_numbers(lines: list[Line]) -> list[Page]:
    """Text copied out of a PDF has no form feeds, but its page numbers still count up."""
    numbers = [(at, found) for at, line in enumerate(lines, 1) if (found := PAGE_NUMBER.fullmatch(line.text))]
    ends = set()
    for (at, found), (later, following) in pairwise(numbers):
        spaced = later - at >= LEAST_LINES_ON_A_PAGE or (found["word"] and following["word"])
        if spaced and int(following["number"]) == int(found["number"]) + 1:
            ends |= {at, later}
    if 2 * len(ends) <= len(numbers):
        return [lines]
    return [lines[start:end] for start, end in pairwise([0, *sorted(ends), len(lines)])]


class _Running:
    """The lines that recur at the edges of pages, unchanged but for a number that counts with them."""

    def __init__(self, pages: list[Page]) -> None:
        self.removed: list[str] = []
        self._full = FULL * measure([len(line.text) for page in pages for line in page])
        self._inside = {line.text for page in pages for line in page[EDGE_LINES:-EDGE_LINES]}
        # Odd and even pages may each have their own header.
        self._often = max(2, sum(map(bool, pages)) * 0.4)
        self._counts = Counter(
            key for number, page in enumerate(pages, 1) for key in _edge_keys(page, number)
        )

    def trimmed(self, page: Page, number: int) -> Page:
        start, end = 0, len(page)
        while start < min(end, EDGE_LINES) and self._take(page, start, start + 1, number):
            start += 1
        while end > max(start, len(page) - EDGE_LINES) and self._take(page, end - 1, end - 1, number):
            end -= 1
        return page[start:end]

    def _take(self, page: Page, index: int, inner: int, number: int) -> bool:
        """`inner` is the line whose gap parts this one from the body."""
        text = page[index].text
        most = max(self._counts[key] for key in _keys(text, number))
        if found := PAGE_NUMBER.fullmatch(text):
            counts_on = any(self._counts[key] > 1 for key in _keys(text, number)[1:])
            return counts_on or bool(found["word"]) or int(found["number"]) == number
        set_off = len(text) < self._full or all(line.gap for line in page[inner : inner + 1])
        is_title = number == 1 and any(is_credit(line.text) for line in page[index + 1 : index + 2])
        is_title &= inner > index and not any(line.gap for line in page[inner : inner + 1])
        if most < self._often or not set_off or is_title or text in self._inside or _is_speech(text):
            return False
        self.removed.append(text)
        return True


def _edge_keys(page: Page, number: int) -> set[Key]:
    return {key for line in page[:EDGE_LINES] + page[-EDGE_LINES:] for key in _keys(line.text, number)}


def _keys(text: str, page: int) -> list[Key]:
    """The line as it is, then with each of its numbers counted from the page's."""
    numbers = NUMBER.finditer(text) if len(text) < 200 else ()
    return [(text, 0, ""), *((text[: n.start()], int(n[0]) - page, f"#{text[n.end() :]}") for n in numbers)]


def _is_speech(text: str) -> bool:
    mid_sentence = text[:1].islower() and not text[-1:].isdigit()
    return not NOTICE.search(text) and (has_stop(text) or mid_sentence or marks.holds_mark(text))
