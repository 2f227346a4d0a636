"""Translations as files."""

import io
import re
import zipfile
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.models import Segment, State, SubtitleLimits, Translation
from annotation.services import round_trips
from mtengine.errors import InputError
from mtengine.exports import EXPORTS
from mtengine.exports.base import Export, Row, Status, TranslatedLecture
from mtengine.recueing.strip import unbroken

UNSAFE_IN_FILE_NAMES = re.compile(r'[\x00-\x1f/\\:*?"<>|]')
MAX_STEM_BYTES = 200
NOT_EXPORTED = "not-exported.txt"


class NothingConfirmedError(InputError):
    """There may be drafts to export instead."""


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    media_type: str
    segments: int = 0
    unconfirmed: int = 0
    left_out: int = 0


@dataclass
class Bundle:
    files: list[File] = field(default_factory=list)
    refusals: list[InputError] = field(default_factory=list)

    def zipped(self, title: str, language: str) -> File:
        """Lectures that could not be exported are listed in it, with the cause."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in self.files:
                archive.writestr(file.name, file.content)
            if self.refusals:
                archive.writestr(NOT_EXPORTED, "".join(f"{refusal}\n" for refusal in self.refusals))
        return File(f"{_stem(title)}.{language}.zip", buffer.getvalue(), "application/zip")


def lecture(*, translation: Translation, format_id: str, with_drafts: bool, copy: int = 1) -> File:
    """Unconfirmed segments are left out, unless `with_drafts` asks for what the editor shows."""
    kind, pair, title = _kind(format_id), translation.language_pair, translation.lecture.title
    transcript, rows = translation.transcript.to_plain(), _rows(translation, with_drafts, kind)
    if not kind.comes_back and not any(row.text for row in rows):
        if with_drafts:
            raise InputError(
                _("%(translation)s has no drafts or translations yet, so there is nothing to export.")
                % {"translation": translation}
            )
        raise NothingConfirmedError(
            _("%(translation)s has no confirmed segments yet.") % {"translation": translation}
        )
    limits = SubtitleLimits.of(pair.target).to_plain()
    try:
        content = kind.write(TranslatedLecture(title, pair.source, pair.target, transcript, rows, limits))
    except InputError as error:
        raise InputError(f"{translation}: {error}") from None
    return File(
        name=f"{_stem(title)}{f' ({copy})' * (copy > 1)}.{pair.target}{kind.extension}",
        content=content,
        media_type=kind.media_type,
        segments=len(rows),
        unconfirmed=sum(row.status is not Status.CONFIRMED for row in rows),
        left_out=sum(not row.text for row in rows),
    )


def several(*, translations: QuerySet[Translation], format_id: str, with_drafts: bool) -> Bundle:
    """A lecture that cannot be exported does not stop the others. Raises if none can."""
    _kind(format_id)
    bundle, stems = Bundle(), list[str]()
    for each in translations.select_related("lecture", "language_pair").order_by("lecture"):
        stems.append(_stem(each.lecture.title).casefold())
        copy = stems.count(stems[-1])
        try:
            bundle.files.append(
                lecture(translation=each, format_id=format_id, with_drafts=with_drafts, copy=copy)
            )
        except InputError as error:
            bundle.refusals.append(error)
    if not bundle.files:
        raise bundle.refusals[0] if bundle.refusals else InputError(_("There are no lectures to export."))
    return bundle


def _kind(format_id: str) -> Export:
    if format_id not in EXPORTS:
        raise InputError(
            _("There is no format “%(format_id)s”. Choose from %(choices)s.")
            % {"format_id": format_id, "choices": ", ".join(EXPORTS)}
        )
    return EXPORTS[format_id]


def _rows(translation: Translation, with_drafts: bool, kind: Export) -> tuple[Row, ...]:
    columns = ("pk", "version", "state", "text", "draft", *(f"segment__{name}" for name in Segment.PLAIN))
    rows = []
    for pk, version, state, text, draft, *segment in translation.units.order_by("position").values_list(
        *columns
    ):
        if state >= State.TRANSLATED:
            status = Status.CONFIRMED
        else:
            status = Status.UNCONFIRMED if state else Status.DRAFT
            text = (text if state else draft) if with_drafts else ""
        key = round_trips.key(pk, version, text) if kind.comes_back else ""
        if not (kind.is_subtitles or kind.comes_back):
            text = unbroken(text, translation.language_pair.target)
        rows.append(Row(Segment.plain_from(*segment), text.strip(), status, key))
    return tuple(rows)


def _stem(title: str) -> str:
    """File systems count bytes, and a Tamil letter takes three."""
    return UNSAFE_IN_FILE_NAMES.sub("_", title).encode()[:MAX_STEM_BYTES].decode(errors="ignore")
