"""Word documents to read: the translation alone, or after each paragraph of its source."""

from collections.abc import Iterator

from mtengine.exports.base import TranslatedLecture
from mtengine.exports.marks import mark_of, marked, notice
from mtengine.exports.paragraphs import Paragraph, heading, paragraphs, slide_line
from mtengine.exports.word import package, text
from mtengine.exports.word.styles import Style, mark_style
from mtengine.segmentation import join_lines


class WordDocument:
    media_type = package.MEDIA_TYPE
    is_subtitles = False
    comes_back = False


class TranslationOnly(WordDocument):
    id = "docx"
    label = "Word, translation only"
    extension = ".docx"

    def write(self, lecture: TranslatedLecture) -> bytes:
        return package.pack(lecture, _body(lecture, with_source=False))


class Interleaved(WordDocument):
    id = "docx-nptel"
    label = "Word, NPTEL layout"
    extension = ".nptel.docx"

    def write(self, lecture: TranslatedLecture) -> bytes:
        return package.pack(lecture, _body(lecture, with_source=True))


def top(lecture: TranslatedLecture) -> Iterator[str]:
    if unfinished := notice(lecture):
        yield text.paragraph(Style.NOTICE, unfinished)
    for line in heading(lecture):
        yield text.paragraph(Style.TITLE, line, lecture.source)


def _body(lecture: TranslatedLecture, with_source: bool) -> Iterator[str]:
    yield from top(lecture)
    for paragraph in paragraphs(lecture):
        for time in paragraph.slide_marks:
            yield text.paragraph(Style.SLIDE, slide_line(time))
        if paragraph.rows and with_source:
            yield _source(paragraph, lecture.source)
        if paragraph.rows:
            yield _translation(paragraph, lecture.target)


def _source(paragraph: Paragraph, language: str) -> str:
    sentences = join_lines([row.segment.text for row in paragraph.rows], language)
    return text.paragraph(Style.SOURCE, f"{paragraph.speaker} {sentences}".lstrip(), language)


def _translation(paragraph: Paragraph, language: str) -> str:
    content = [text.runs(f"{paragraph.speaker} ".lstrip(), language)]
    space, before = text.runs(" ", language), ""
    for row in paragraph.rows:
        sentence, mark = marked(row, language), mark_of(row)
        if before and " " in join_lines([before[-1], sentence[0]], language):
            content.append(space)
        content.append(text.runs(sentence, language, mark_style(mark) if mark else ""))
        before = sentence
    return text.paragraph_of(Style.TRANSLATION, "".join(content), language)
