"""Warnings about translations, and dismissing them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.models import Dismissal, State, SubtitleLimits, Translation, Unit, User
from annotation.services import access, check_messages, glossary, strips
from mtengine.checks import suite
from mtengine.checks.base import Case, Finding
from mtengine.errors import InputError
from mtengine.recueing import Limits
from mtengine.recueing.checking import reading_speed
from mtengine.recueing.strip import Strip

MOST_WARNINGS = 30
"""For one text. More would come only from pasting the wrong thing."""


@dataclass(frozen=True)
class Alert:
    check: str
    key: str
    finding: Finding
    is_dismissed: bool

    @property
    def message(self) -> str:
        return check_messages.of(self.finding)


@dataclass(frozen=True)
class Report:
    alerts: list[Alert]
    strip: Strip
    limits: Limits


def of_unit(*, by: User, unit_id: int, text: str | None = None) -> Report:
    """For `text`, which need not be saved, or else for the unit's own."""
    related = ("segment", "translation__lecture", "translation__language_pair", "translation__transcript")
    unit = access.units(by).select_related(*related).defer("translation__transcript__content").get(pk=unit_id)
    translation, source, text = (
        unit.translation,
        unit.segment.text,
        unit.working_text if text is None else text,
    )
    pair = translation.language_pair
    limits = SubtitleLimits.of(pair.target).to_plain()
    strip = strips.of_unit(unit, text, limits)
    case = Case(
        source,
        text,
        pair.source,
        pair.target,
        glossary.of(translation.lecture.course_id, pair.target),
        list(
            _confirmed(translation)
            .filter(segment__text=source)
            .exclude(pk=unit.pk)
            .values_list("text", flat=True)
        ),
        # A guess at the times is no ground for a warning.
        () if translation.transcript.extras.get("times") == "estimated" else strip.cues,
        limits,
    )
    return Report(_alerts(case, set(unit.dismissals.values_list("key", flat=True))), strip, limits)


def warned_units(*, by: User, translation_id: int) -> list[int]:
    """Those with a warning that stands. Reading speed is left out, as it would name every other one."""
    translation = access.translations(by).select_related("lecture", "language_pair").get(pk=translation_id)
    pair = translation.language_pair
    terms = glossary.of(translation.lecture.course_id, pair.target)
    repeats = _confirmed(translation).filter(segment__text__in=translation.units.values("segment__text"))
    wordings = _grouped(repeats.values_list("segment__text", "text"))
    dismissed = set(Dismissal.objects.filter(unit__translation=translation).values_list("unit", "key"))
    rows = translation.units.order_by("position").values_list("pk", "state", "text", "draft", "segment__text")
    warned = []
    for pk, state, text, draft, source in rows:
        case = Case(
            source, text if state else draft, pair.source, pair.target, terms, wordings.get(source, ())
        )
        if any((pk, finding.key(source)) not in dismissed for _, finding in suite.run(case)):
            warned.append(pk)
    return warned


def hurried_units(*, by: User, translation_id: int) -> list[int]:
    """Those with a cue that is too fast to read, the fastest first."""
    translation = access.translations(by).select_related("language_pair").get(pk=translation_id)
    limit = SubtitleLimits.of(translation.language_pair.target).characters_a_second
    made = strips.of_lecture(by=by, translation_id=translation_id)
    speeds = sorted(((reading_speed(cue), units) for cue, units in made), reverse=True)
    return list(dict.fromkeys(unit for speed, units in speeds if speed > limit for unit in units))


def dismiss(*, by: User, unit_id: int, key: str, text: str | None = None) -> None:
    alerts = of_unit(by=by, unit_id=unit_id, text=text).alerts
    if not (alert := next((each for each in alerts if each.key == key), None)):
        raise InputError(_("This text has no such warning. It may have been mended meanwhile."))
    facts = {"check_id": alert.check, "message": alert.message, "author": by}
    Dismissal.objects.get_or_create(unit_id=unit_id, key=key, defaults=facts)


def restore(*, by: User, unit_id: int) -> None:
    """Brings back every warning of this unit."""
    access.units(by).get(pk=unit_id).dismissals.all().delete()


def _alerts(case: Case, dismissed: set[str]) -> list[Alert]:
    alerts: dict[str, Alert] = {}
    for check, finding in suite.run(case):
        key = finding.key(case.source)
        alerts.setdefault(key, Alert(check, key, finding, key in dismissed))
        if len(alerts) == MOST_WARNINGS:
            break
    return list(alerts.values())


def _confirmed(translation: Translation) -> QuerySet[Unit]:
    """In the same course and language."""
    siblings = Translation.objects.filter(
        language_pair=translation.language_pair_id, lecture__course=translation.lecture.course_id
    )
    return Unit.objects.filter(translation__in=siblings, state__gte=State.TRANSLATED)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for source, text in pairs:
        groups[source].append(text)
    return groups
