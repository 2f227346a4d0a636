"""Stores transcripts as lectures that are ready to edit."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.memory import repeats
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
from annotation.services import bulk, drafting
from mtengine import cues, formats, segmentation
from mtengine.errors import InputError
from mtengine.text import digest

MAX_TITLE_LENGTH = 200
TIMED_TEXT = ("transcript_id", "position", "text", "start_ms", "end_ms")


@dataclass(frozen=True)
class Reading:
    """A file, cut into sentences."""

    name: str
    content: bytes
    transcript: cues.Transcript
    segments: Sequence[cues.Segment]
    digest: str
    misheard: Mapping[int, str] = field(default_factory=dict)
    """The file's own text for each segment that someone has fixed."""

    @classmethod
    @lru_cache(maxsize=1)  # An import follows its preview.
    def of(cls, name: str, content: bytes, language: str) -> "Reading":
        transcript = formats.read(content, name)
        segments = segmentation.segment(transcript.cues, language)
        if not segments:
            raise InputError(_("%(name)s: there is no text in it to translate.") % {"name": name})
        fingerprint = digest(*(f"{cue.start_ms} {cue.end_ms} {cue.text}" for cue in transcript.cues))
        return cls(name, content, transcript, segments, fingerprint)

    @property
    def texts(self) -> list[str]:
        return [segment.text for segment in self.segments]


@transaction.atomic
def create(
    *, by: User | None, course: Course, title: str, reading: Reading, models: Sequence[ModelVersion] = ()
) -> Lecture:
    """`models` draft their language pairs in place of the serving ones."""
    lecture = course.lectures.create(title=_free_title(course, title[:MAX_TITLE_LENGTH]))
    stored = store(lecture, reading, by)
    chosen = {model.language_pair_id: model for model in models}
    for language_pair in course.language_pairs.all():
        start_translation(stored, language_pair, chosen.get(language_pair.pk))
    return lecture


def store(lecture: Lecture, reading: Reading, by: User | None) -> Transcript:
    """Add a version. The caller moves the lecture's translations on to it."""
    transcript = reading.transcript
    stored = lecture.transcripts.create(
        file_name=reading.name[-255:],
        content=reading.content,
        digest=reading.digest,
        format=transcript.format,
        extras=transcript.extras,
        uploader=by,
    )
    slides = _slides(reading)

    def placed(position: int, item: cues.Cue | cues.Segment) -> tuple[object, ...]:
        return stored.pk, position, item.text, item.start_ms, item.end_ms

    bulk.insert(
        Cue,
        (*TIMED_TEXT, "extras"),
        ((*placed(position, cue), cue.extras) for position, cue in enumerate(transcript.cues)),
    )
    bulk.insert(
        Segment,
        (*TIMED_TEXT, "spans", "is_sound", "slide", "misheard"),
        (
            (
                *placed(position, segment),
                [(span.cue, span.start, span.end) for span in segment.spans],
                segment.is_sound,
                slides.get(position, ""),
                reading.misheard.get(position, ""),
            )
            for position, segment in enumerate(reading.segments)
        ),
    )
    return stored


@transaction.atomic
def start_translation(
    transcript: Transcript, language_pair: LanguagePair, model: ModelVersion | None = None
) -> None:
    translation, is_new = Translation.objects.get_or_create(
        lecture_id=transcript.lecture_id, language_pair=language_pair, defaults={"transcript": transcript}
    )
    if is_new:
        add_units(translation, list(transcript.current_segments().values_list("pk", "position")))
        drafting.queue_prefill(translation, model)
        transaction.on_commit(lambda: repeats.fill_from_memory(translation), robust=True)


def add_units(translation: Translation, places: Sequence[tuple[int, int]]) -> None:
    """One for each segment id and position."""
    rows = ((translation.pk, *place) for place in places)
    bulk.insert(Unit, ("translation_id", "segment_id", "position"), rows)


def _slides(reading: Reading) -> dict[int, str]:
    """The time of each slide, by the first segment that starts on it."""
    starts = [segment.spans[0].cue for segment in reading.segments]
    marked = ((index, cue) for index, cue in enumerate(reading.transcript.cues) if cue.slide_marks)
    return {bisect_left(starts, index): cue.slide_marks[-1][:20] for index, cue in marked}


def _free_title(course: Course, stem: str) -> str:
    title, copy = stem, 1
    while course.lectures.filter(title__iexact=title).exists():
        copy += 1
        title = f"{stem} ({copy})"
    return title
