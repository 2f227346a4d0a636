"""XLIFF 1.2, for a CAT tool."""

from collections.abc import Iterator

from mtengine.exports.base import Row, TranslatedLecture
from mtengine.exports.escaping import in_xml, picture_controls
from mtengine.exports.marks import Mark, mark_of
from mtengine.exports.paragraphs import whereabouts

STATES = {
    None: 'state="translated"',
    Mark.UNCONFIRMED: 'state="needs-review-translation"',
    Mark.DRAFT: 'state="needs-review-translation" state-qualifier="mt-suggestion"',
    Mark.GAP: 'state="needs-translation"',
}


class Xliff:
    id = "xliff"
    label = "XLIFF 1.2"
    extension = ".xlf"
    media_type = "application/x-xliff+xml"
    is_subtitles = False
    comes_back = True

    def write(self, lecture: TranslatedLecture) -> bytes:
        return "\n".join(_lines(lecture)).encode()


def _lines(lecture: TranslatedLecture) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
    yield (
        f'<file original="{in_xml(lecture.title)}" datatype="plaintext" '
        f'source-language="{lecture.source}" target-language="{lecture.target}">'
    )
    yield "<body>"
    for number, (row, where) in enumerate(whereabouts(lecture), 1):
        yield _unit(row, row.key or str(number), " · ".join(where))
    yield "</body>\n</file>\n</xliff>\n"


def _unit(row: Row, key: str, note: str) -> str:
    source, target = (in_xml(picture_controls(text)) for text in (row.segment.text, row.text))
    mark = mark_of(row)
    # The Translate Toolkit, and the editors built on it, go by `approved` and not by the state.
    approved = "" if mark else ' approved="yes"'
    return (
        f'<trans-unit id="{in_xml(key)}"{approved} xml:space="preserve">\n'
        f"<source>{source}</source>\n<target {STATES[mark]}>{target}</target>\n"
        + (f"<note>{in_xml(note)}</note>\n" if note else "")
        + "</trans-unit>"
    )
