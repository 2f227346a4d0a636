"""A Word table to edit: a segment to a row. Marks stand beside the key, so none comes back as text."""

from collections.abc import Iterator

from mtengine import languages
from mtengine.exports.base import Row, TranslatedLecture
from mtengine.exports.documents import WordDocument, top
from mtengine.exports.escaping import picture_controls
from mtengine.exports.marks import mark_of
from mtengine.exports.paragraphs import whereabouts
from mtengine.exports.word import package, table, text
from mtengine.exports.word.styles import FILLS, Style, mark_style

KEY_HEADING, SOURCE_HEADING, TARGET_HEADING = "Key", "Source:", "Translation:"
ADVICE = "Edit the Translation column and leave the keys as they are. Tracked changes count as accepted."
MARGIN, KEY_WIDTH = 850, 1500
TEXT_WIDTH = (package.PAGE_WIDTH - 2 * MARGIN - KEY_WIDTH) // 2
KEY_FILL = "F2F2F2"
# Word cuts off a row that may not be split and is taller than the page.
MAX_UNSPLIT_CHARACTERS = 600


class SideBySide(WordDocument):
    id = "docx-side-by-side"
    label = "Word, side by side"
    extension = ".side-by-side.docx"
    comes_back = True

    def write(self, lecture: TranslatedLecture) -> bytes:
        return package.pack(lecture, _body(lecture), MARGIN)


def _body(lecture: TranslatedLecture) -> Iterator[str]:
    yield from top(lecture)
    yield text.paragraph(Style.NOTICE, ADVICE)
    headings = [
        KEY_HEADING,
        f"{SOURCE_HEADING} {languages.name(lecture.source)} [{lecture.source}]",
        f"{TARGET_HEADING} {languages.name(lecture.target)} [{lecture.target}]",
    ]
    yield table.table(
        [KEY_WIDTH, TEXT_WIDTH, TEXT_WIDTH],
        [text.paragraph(Style.COLUMN, heading) for heading in headings],
        (_row(row, where, lecture) for row, where in whereabouts(lecture)),
    )


def _row(row: Row, where: list[str], lecture: TranslatedLecture) -> str:
    mark = mark_of(row)
    about = text.runs("\n".join([row.key, *where]), "en")
    if mark:
        about += text.runs(f"\n[{mark.value}]", "en", mark_style(mark))
    source = text.paragraph(Style.SOURCE, picture_controls(row.segment.text), lecture.source)
    target = text.paragraph(Style.TRANSLATION, picture_controls(row.text), lecture.target)
    return table.row(
        table.cell(text.paragraph_of(Style.KEY, about, "en"), KEY_WIDTH, KEY_FILL)
        + table.cell(source, TEXT_WIDTH)
        + table.cell(target, TEXT_WIDTH, FILLS[mark] if mark else ""),
        stays_whole=max(len(row.text), len(row.segment.text)) <= MAX_UNSPLIT_CHARACTERS,
    )
