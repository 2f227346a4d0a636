"""Fills a lecture from a translation that someone made before, on timings of its own."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.models import Revision, Segment, State, Translation, User
from annotation.services import corrections, editing
from annotation.services.lectures import Reading
from mtengine import cues
from mtengine.alignment import by_time
from mtengine.errors import InputError

NOBODYS_WORK = Q(state=State.UNTOUCHED) | Q(state=State.TO_CHECK, former_source="")


def texts_for(lecture: Reading, name: str, translated: cues.Transcript, language: str) -> list[str]:
    """One for each of the lecture's segments, empty where nothing was said at its time."""
    if not translated.has_times or translated.times_are_estimated:
        raise InputError(
            _("%(name)s: it has no real times to match it by. Choose an SRT, WebVTT or SBV file.")
            % {"name": name}
        )
    if not lecture.transcript.has_times:
        raise InputError(
            _("%(name)s: the lecture has no times to match it by. Attach its own subtitles first.")
            % {"name": name}
        )
    return by_time.fill(lecture.segments, translated.cues, language)


def fill(
    *, by: User | None, translation: Translation, name: str, translated: cues.Transcript
) -> tuple[int, int]:
    """For a person to check, and only where nobody has worked. Returns the units filled, and all."""
    columns = (f"segment__{column}" for column in Segment.PLAIN)
    rows = list(translation.units.order_by("position").values_list("segment", *columns))
    own = replace(
        corrections.as_read(translation.transcript), segments=[Segment.plain_from(*row[1:]) for row in rows]
    )
    found = texts_for(own, name, translated, translation.language_pair.target)
    texts = {row[0]: text for row, text in zip(rows, found, strict=True)}
    with transaction.atomic():
        if set(translation.units.values_list("segment", flat=True)) != texts.keys():
            raise InputError(
                _("%(name)s: the lecture's segments changed meanwhile. Upload it again.") % {"name": name}
            )
        revisions = [
            Revision(unit=unit, kind=Revision.Kind.FILE, note=name, text=text, state=State.TO_CHECK)
            for unit in translation.units.filter(NOBODYS_WORK).select_for_update()
            if (text := texts[unit.segment_id]) and text != unit.text
        ]
        editing.apply_all(translation.pk, revisions, by)
    return len(revisions), len(texts)
