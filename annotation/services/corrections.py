"""Changes to a lecture's source: a corrected transcript, real times, or one misheard word."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.models import Lecture, Segment, Transcript, Translation, Unit, User
from annotation.services import access, arrangements, carrying, lectures
from annotation.services.editing import MAX_TEXT_LENGTH
from annotation.services.lectures import Reading
from mtengine import cues
from mtengine.alignment import places, recutting, versions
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
            _("%(name)s: it has no real times to give. Choose an SRT, WebVTT or SBV file.")
            % {"name": subtitles.name}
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
        raise InputError(_("This sentence is no longer in the transcript."))
    if text == old.text:
        return unit
    if seen != old.text:
        raise InputError(
            _("Someone has changed this sentence meanwhile. It now reads: %(text)s") % {"text": old.text}
        )
    if not 0 < len(text) <= MAX_TEXT_LENGTH:
        raise InputError(
            _("A source sentence needs between 1 and %(most)s characters.") % {"most": f"{MAX_TEXT_LENGTH:,}"}
        )
    rewordings = _rewordings(old, text)
    fixed = {each.position: _fixed(each, rewordings[each.position]) for each in _sentences(old, rewordings)}
    for translation in Translation.objects.filter(transcript=old.transcript_id).select_for_update():
        if on_sentences := _uncut(translation, fixed):
            for each in on_sentences:
                carrying.to_segment(each, fixed[each.segment.position], by)
        else:
            segments = arrangements.after_fix(translation, fixed, partial(_moved, rewordings))
            carrying.to_fixed_segments(translation, segments, by)
    return Unit.with_retired.select_related("segment").get(pk=unit_id)


class Rewording(NamedTuple):
    """What becomes of the characters from `start` on, in one sentence."""

    start: int
    before: str
    after: str


def _rewordings(segment: Segment, text: str) -> dict[int, Rewording]:
    """By position. A segment that joins sentences shares its new text among them."""
    source, parts = arrangements.Sentences.under(segment).source, segment.as_parts()
    edges = [places.moved(segment.text, text, at) for at in recutting.starts(source, parts)[1:]]
    found = {}
    for part, (start, end) in zip(parts, pairwise([0, *edges, len(text)]), strict=True):
        before, after = source.text([part]), text[start:end].strip()
        if not after:
            raise InputError(
                _("That would remove a whole sentence, which other languages keep apart. It was: %s") % before
            )
        if after != before:
            found[part.sentence] = Rewording(part.start, before, after)
    return found


def _sentences(segment: Segment, positions: Collection[int]) -> list[Segment]:
    return list(segment.transcript.current_segments().filter(position__in=list(positions)))


def _fixed(old: Segment, change: Rewording) -> Segment:
    text = old.text[: change.start] + change.after + old.text[change.start + len(change.before) :]
    Segment.objects.filter(pk=old.pk).update(is_listed=False)
    kept = {name: getattr(old, name) for name in ("transcript_id", "position", "slide", *Segment.PLAIN)}
    return Segment.objects.create(**kept | {"text": text, "misheard": old.misheard or old.text})


def _uncut(translation: Translation, positions: Collection[int]) -> list[Unit]:
    """The units of these sentences, if the translation has each just as the transcript does."""
    units = translation.units.filter(segment__position__in=list(positions), segment__parts__isnull=True)
    found = list(units.select_related("segment", "translation"))
    return found if len(found) == len(positions) else []


def _moved(rewordings: Mapping[int, Rewording], place: arrangements.Place) -> arrangements.Place:
    position, at = place
    if position not in rewordings or at <= rewordings[position].start:
        return place
    start, before, after = rewordings[position]
    if at - start >= len(before) or (inside := places.moved(before, after, at - start)) == len(after):
        return position, max(at - len(before), start) + len(after)
    return position, start + inside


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
