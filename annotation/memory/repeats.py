"""Fills in sentences that have been translated before. A person still has to confirm each."""

from collections.abc import Mapping
from unicodedata import normalize

from django.db import transaction
from django.db.models import Q

from annotation.memory import matching
from annotation.models import Revision, State, Translation, Unit, User
from annotation.services import access, corpus, editing

NOBODYS_TEXT = Q(state=State.UNTOUCHED) | ~Q(filled_from="")


def spread(*, by: User, unit_id: int) -> list[Unit]:
    """Gives a confirmed unit's text to its repeats in the lecture. Returns those that changed."""
    unit = access.units(by).select_related("segment").get(pk=unit_id)
    # Most sentences have no repeat, and finding that out needs no lock.
    if not _repeats(unit):
        return []
    with transaction.atomic():
        unit = Unit.with_retired.select_related("segment").get(pk=unit_id)
        repeats = _repeats(unit)
        _fill(unit.translation_id, dict.fromkeys(repeats, unit.text), Revision.Kind.REPEAT)
    return repeats


def fill_from_memory(translation: Translation) -> int:
    """Gives untouched units their exact matches. Returns how many had one."""
    if not corpus.current_pairs(translation.language_pair).exists():
        return 0
    untouched = translation.units.filter(state=State.UNTOUCHED)
    sources = dict(untouched.values_list("segment", "segment__text"))
    matches = matching.exact(translation.language_pair_id, sources.values())
    texts = {segment: matches[text].target for segment, text in sources.items() if text in matches}
    filled = 0
    for part in corpus.slices(pk for pk, text in texts.items() if len(text) <= editing.MAX_TEXT_LENGTH):
        with transaction.atomic():
            units = untouched.filter(segment__in=part)
            _fill(translation.pk, {unit: texts[unit.segment_id] for unit in units}, Revision.Kind.MEMORY)
            filled += len(units)
    return filled


def _repeats(unit: Unit) -> list[Unit]:
    if not unit.is_confirmed or unit.position is None:
        return []
    source = unit.segment.text
    spellings = [source, normalize("NFC", source), normalize("NFD", source)]
    others = Unit.objects.filter(NOBODYS_TEXT, translation=unit.translation_id, segment__text__in=spellings)
    return list(others.exclude(text=unit.text).select_related("segment"))


def _fill(translation_id: int, texts: Mapping[Unit, str], kind: Revision.Kind) -> None:
    if texts:
        revisions = [
            Revision(unit=unit, kind=kind, text=text, state=State.TO_CHECK) for unit, text in texts.items()
        ]
        editing.apply_all(translation_id, revisions, None)
