"""A translated lecture as a file, and the files that come back edited."""

from mtengine.exports.base import EditedRow, Edits, Export, Row, Status, TranslatedLecture
from mtengine.exports.documents import Interleaved, TranslationOnly
from mtengine.exports.edited import read_edits
from mtengine.exports.plain import PlainText
from mtengine.exports.side_by_side import SideBySide
from mtengine.exports.subtitles import Subtitles
from mtengine.exports.tmx import Tmx
from mtengine.exports.xliff import Xliff

__all__ = ["EXPORTS", "EditedRow", "Edits", "Export", "Row", "Status", "TranslatedLecture", "read_edits"]

_PLUGINS: tuple[Export, ...] = (
    Subtitles("srt"),
    Subtitles("vtt"),
    Subtitles("sbv"),
    Subtitles("srt", bilingual=True),
    Subtitles("vtt", bilingual=True),
    PlainText(),
    TranslationOnly(),
    SideBySide(),
    Interleaved(),
    Xliff(),
    Tmx(),
)
EXPORTS: dict[str, Export] = {plugin.id: plugin for plugin in _PLUGINS}
