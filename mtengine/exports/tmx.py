"""A lecture's confirmed pairs, as a translation memory."""

from io import BytesIO

from mtengine.corpora.columns import DOC
from mtengine.corpora.writing import write_tmx
from mtengine.errors import InputError
from mtengine.exports.base import TranslatedLecture
from mtengine.exports.marks import mark_of


class Tmx:
    id = "tmx"
    label = "TMX memory"
    extension = ".tmx"
    media_type = "application/x-tmx+xml"
    is_subtitles = False
    comes_back = False

    def write(self, lecture: TranslatedLecture) -> bytes:
        pairs = [(lecture.title, row.segment.text, row.text) for row in lecture.rows if mark_of(row) is None]
        if not pairs:
            raise InputError(
                "There are no confirmed translations, and a TMX file holds nothing else. "
                "Confirm some segments, or choose XLIFF."
            )
        file = BytesIO()
        write_tmx(file, (DOC, lecture.source, lecture.target), iter(pairs))
        return file.getvalue()
