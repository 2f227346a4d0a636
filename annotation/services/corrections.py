"""Changes to a lecture's source: a corrected transcript, real times, or one misheard word."""

from dataclasses import replace

from django.db import transaction

from annotation.models import Lecture, Segment, Transcript, Unit, User
from annotation.services import access, carrying, lectures
from annotation.services.editing import MAX_TEXT_LENGTH
from annotation.services.lectures import Reading
from mtengine import cues
from mtengine.alignment import versions
from mtengine.alignment.retiming import retime
from mtengine.errors import InputError


def as_read(stored: Transcript) -> Reading:
    fixed = stored.current_segments().exclude(misheard="").values_list("position", "misheard")
    return Reading(
        stored.file_name, b"", stored.to_plain(), stored.plain_segments(), stored.digest, dict(fixed)
    )


def corrected(current: Reading, new: Reading) -> Reading:
    """`new`, with what `current` has gained since its file was made: fixed words, and real times."""
    new = _with_fixes(current, new)
    if has_real_times(current.transcript) and not has_real_times(new.transcript):
        try:
            transcript, segments = retime(new.transcript, new.segments, current.transcript.cues)
        except InputError:
            return new  # So little is left of the old text that its times mean nothing.
        return replace(new, transcript=transcript, segments=segments)
    return new


def timed(current: Reading, subtitles: Reading) -> Reading:
    """The same sentences, on the times of `subtitles`."""
    if not has_real_times(subtitles.transcript):
        raise InputError(
            f"{subtitles.name}: it has no real times to give. Choose an SRT, WebVTT or SBV file."
        )
    try:
        transcript, segments = retime(current.transcript, current.segments, subtitles.transcript.cues)
    except InputError as error:
        raise InputError(f"{subtitles.name}: {error}") from None
    return replace(
        current, name=subtitles.name, content=subtitles.content, transcript=transcript, segments=segments
    )


def has_real_times(transcript: cues.Transcript) -> bool:
    return transcript.has_times and not transcript.times_are_estimated


@transaction.atomic
def add_version(*, by: User | None, lecture: Lecture, reading: Reading) -> None:
    """Make `reading` the lecture's transcript in every language. Nothing is deleted."""
    stored = lectures.store(lecture, reading, by)
    for translation in lecture.translations.select_for_update():
        carrying.to_transcript(translation, stored, by)


@transaction.atomic
def fix_segment(*, by: User, unit_id: int, text: str, seen: str) -> Unit:
    """Correct the source of one segment, in every language. `seen` is the source that `by` read."""
    unit = access.units(by).select_related("segment").get(pk=unit_id)
    old, text = unit.segment, " ".join(text.split())
    if unit.position is None:
        raise InputError("This sentence is no longer in the transcript.")
    if text == old.text:
        return unit
    if seen != old.text:
        raise InputError(f"Someone has changed this sentence meanwhile. It now reads: {old.text}")
    if not 0 < len(text) <= MAX_TEXT_LENGTH:
        raise InputError(f"A source sentence needs between 1 and {MAX_TEXT_LENGTH:,} characters.")
    Segment.objects.filter(pk=old.pk).update(is_replaced=True)
    kept = {name: getattr(old, name) for name in ("transcript_id", "position", "slide", *Segment.PLAIN)}
    new = Segment.objects.create(**kept | {"text": text, "misheard": old.misheard or old.text})
    for each in old.units.select_related("segment", "translation"):
        carrying.to_segment(each, new, by)
    return Unit.objects.select_related("segment").get(pk=unit_id)


def _with_fixes(current: Reading, new: Reading) -> Reading:
    """A file that still has a misheard word does not undo its fix."""
    if not current.misheard:
        return new
    heard = [current.misheard.get(place, text) for place, text in enumerate(current.texts)]
    heirs, segments, misheard = versions.heirs(heard, new.texts), list(new.segments), {}
    for place in current.misheard.keys() & heirs.keys():
        heir = heirs[place]
        text = new.segments[heir].text
        if (fixed := versions.amended(text, heard[place], current.segments[place].text)) != text:
            misheard[heir] = text
            segments[heir] = replace(segments[heir], text=fixed)
    return replace(new, segments=segments, misheard=misheard)
