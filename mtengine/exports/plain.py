"""The translation as plain text, a paragraph to a line."""

from collections.abc import Iterator

import regex

from mtengine import languages
from mtengine.exports.base import TranslatedLecture
from mtengine.exports.escaping import printable
from mtengine.exports.marks import RIGHT_TO_LEFT_MARK, marked, notice
from mtengine.exports.paragraphs import heading, paragraphs, slide_line
from mtengine.segmentation import join_lines

# Editors take a line's direction from its first letter, unless a right-to-left mark comes before it.
STARTS_LEFT_TO_RIGHT = regex.compile(r"^(?=[^\p{L}\n]*\p{Bidi_Class=L})", regex.MULTILINE)


class PlainText:
    id = "txt"
    label = "Plain text"
    extension = ".txt"
    media_type = "text/plain"
    is_subtitles = False
    comes_back = False

    def write(self, lecture: TranslatedLecture) -> bytes:
        blocks = [notice(lecture), "\n".join(heading(lecture)), *_body(lecture)]
        return printable("\n\n".join(filter(None, blocks)) + "\n").encode()


def _body(lecture: TranslatedLecture) -> Iterator[str]:
    is_right_to_left = languages.direction(lecture.target) == "rtl"
    for paragraph in paragraphs(lecture):
        yield from map(slide_line, paragraph.slide_marks)
        sentences = join_lines([marked(row, lecture.target) for row in paragraph.rows], lecture.target)
        text = f"{paragraph.speaker} {sentences}".strip()
        yield STARTS_LEFT_TO_RIGHT.sub(RIGHT_TO_LEFT_MARK, text) if is_right_to_left else text
