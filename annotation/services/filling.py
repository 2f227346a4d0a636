"""Fills a lecture from a translation that someone made before, on timings of its own."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from annotation.models import Revision, State, Translation, User
from annotation.services import editing
from annotation.services.lectures import Reading
from mtengine import cues
from mtengine.alignment import by_time
from mtengine.errors import InputError

NOBODYS_WORK = Q(state=State.UNTOUCHED) | Q(state=State.TO_CHECK, former_source="")


def texts_for(lecture: Reading, name: str, translated: cues.Transcript, language: str) -> list[str]:
    """One for each of the lecture's segments, empty where nothing was said at its time."""
    if not translated.has_times or translated.times_are_estimated:
        raise InputError(f"{name}: it has no real times to match it by. Choose an SRT, WebVTT or SBV file.")
    if not lecture.transcript.has_times:
        raise InputError(f"{name}: the lecture has no times to match it by. Attach its own subtitles first.")
    return by_time.fill(lecture.segments, translated.cues, language)


@transaction.atomic
def fill(*, by: User | None, translation: Translation, name: str, texts: Sequence[str]) -> int:
    """For a person to check, and only where nobody has worked. Returns how many units took a text."""
    revisions = [
        Revision(unit=unit, kind=Revision.Kind.FILE, note=name, text=text, state=State.TO_CHECK)
        for unit in translation.units.filter(NOBODYS_WORK)
        if (text := texts[unit.position or 0]) and text != unit.text
    ]
    editing.apply_all(translation.pk, revisions, by)
    return len(revisions)
