"""Turns uploaded files into lectures that are ready to edit."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from django.db import transaction

from annotation.models import (
    Course,
    Cue,
    LanguagePair,
    Lecture,
    ModelVersion,
    Segment,
    Transcript,
    Translation,
    Unit,
    User,
)
from annotation.services import access, drafting
from mtengine import cues, formats, segmentation
from mtengine.errors import InputError


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes

    @classmethod
    def read(cls, name: str, file: IO[bytes]) -> "Upload":
        # One byte past the limit is enough for the reader to refuse it.
        return cls(name, file.read(formats.MAX_FILE_BYTES + 1))

    @classmethod
    def from_path(cls, path: Path) -> "Upload":
        with path.open("rb") as file:
            return cls.read(path.name, file)


@dataclass
class Outcome:
    added: list[Lecture] = field(default_factory=list)
    repeated: list[Lecture] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts `week2` before `week10`."""
    return [
        int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", name.casefold()))
    ]


def import_files(
    *, by: User | None, course: Course, uploads: Iterable[Upload], models: Sequence[ModelVersion] = ()
) -> Outcome:
    """Each file becomes a whole lecture or nothing, and a bad one does not stop the others.

    `models` draft their language pairs in place of the serving ones.
    """
    access.require_manager(by, course)
    outcome = Outcome()
    for upload in uploads:
        try:
            lecture, is_new = _import_file(
                course, upload, {model.language_pair_id: model for model in models}
            )
            (outcome.added if is_new else outcome.repeated).append(lecture)
        except InputError as error:
            outcome.errors.append(str(error))
    return outcome


def _import_file(course: Course, upload: Upload, models: Mapping[int, ModelVersion]) -> tuple[Lecture, bool]:
    transcript = formats.read(upload.content, upload.name)
    segments = segmentation.segment(transcript.cues, course.source)
    if not segments:
        raise InputError(f"{upload.name}: its cues hold no text to translate.")
    digest = hashlib.sha256(upload.content).hexdigest()
    with transaction.atomic():
        same = course.lectures.filter(transcripts__digest=digest, transcripts__file_name=upload.name).first()
        if same:
            return same, False
        lecture = course.lectures.create(title=_free_title(course, Path(upload.name).stem[:200]))
        stored = lecture.transcripts.create(
            file_name=upload.name,
            digest=digest,
            content=upload.content,
            format=transcript.format,
            extras=transcript.extras,
        )
        _store_text(stored, transcript.cues, segments)
        for language_pair in course.language_pairs.all():
            start_translation(stored, language_pair, models.get(language_pair.pk))
    return lecture, True


def _free_title(course: Course, stem: str) -> str:
    title, copy = stem, 1
    while course.lectures.filter(title__iexact=title).exists():
        copy += 1
        title = f"{stem} ({copy})"
    return title


def _store_text(
    transcript: Transcript, all_cues: Iterable[cues.Cue], segments: Iterable[cues.Segment]
) -> None:
    def placed(position: int, item: cues.Cue | cues.Segment) -> dict[str, object]:
        times = {"start_ms": item.start_ms, "end_ms": item.end_ms}
        return {"transcript_id": transcript.pk, "position": position, "text": item.text, **times}

    Cue.objects.bulk_create(
        Cue(**placed(position, cue), extras=cue.extras) for position, cue in enumerate(all_cues)
    )
    Segment.objects.bulk_create(
        Segment(
            **placed(position, segment),
            spans=[[span.cue, span.start, span.end] for span in segment.spans],
            is_sound=segment.is_sound,
        )
        for position, segment in enumerate(segments)
    )


@transaction.atomic
def start_translation(
    transcript: Transcript, language_pair: LanguagePair, model: ModelVersion | None = None
) -> None:
    translation, is_new = Translation.objects.get_or_create(
        lecture_id=transcript.lecture_id, language_pair=language_pair, defaults={"transcript": transcript}
    )
    if is_new:
        Unit.objects.bulk_create(
            Unit(translation_id=translation.pk, segment_id=segment_id, position=position)
            for segment_id, position in transcript.segments.values_list("pk", "position")
        )
        drafting.queue_prefill(translation, model)
