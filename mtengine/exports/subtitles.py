"""The translation on the video's times, alone or with its source."""

from mtengine import formats, recueing
from mtengine.errors import InputError
from mtengine.exports.base import TranslatedLecture


class Subtitles:
    is_subtitles = True
    comes_back = False

    def __init__(self, format_id: str, bilingual: bool = False) -> None:
        self._format = written = formats.SUBTITLE_FORMATS[format_id]
        self._bilingual = bilingual
        self.id = f"bilingual-{format_id}" if bilingual else format_id
        self.label = f"Bilingual {written.label}" if bilingual else f"{written.label} subtitles"
        self.extension = f".bilingual{written.extension}" if bilingual else written.extension
        self.media_type = written.media_type

    def write(self, lecture: TranslatedLecture) -> bytes:
        if not lecture.transcript.has_times:
            raise InputError(
                "The transcript has no times, so subtitles cannot be made from it. "
                "Attach subtitles to the lecture, or choose a document format."
            )
        segments, texts = [row.segment for row in lecture.rows], [row.text for row in lecture.rows]
        recued = recueing.recue(
            lecture.transcript, segments, texts, lecture.target, lecture.limits, bilingual=self._bilingual
        )
        return formats.write(recued, self._format.id)
