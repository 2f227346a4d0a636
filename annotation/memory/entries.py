"""Pairs as the memory shows them, and what a person may know of where they came from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext as _

from annotation.models import Origin, Unit, User
from annotation.services import access
from annotation.services.prepared import prepared

CURRENT = """SELECT p.id, p.source, p.target, p.unit_id, c.origin, c.name, CAST(p.arrived_at AS TEXT)
    FROM annotation_pair p CROSS JOIN annotation_corpus c ON c.id = p.corpus_id
    WHERE c.language_pair_id = %s AND NOT p.is_withdrawn AND NOT p.source_changed AND """
"""`corpus.current_pairs`, with the order of the join fixed, so that pairs are found by their ids."""
LISTED = "SELECT value FROM json_each(%s)"


class Entry(NamedTuple):
    id: int
    source: str
    target: str
    unit_id: int | None
    origin: str
    corpus: str
    arrived_at: str

    @property
    def standing(self) -> tuple[bool, bool, str, int]:
        """Of two equal matches, the one confirmed here ranks above an import, and then the newer."""
        return self.origin == Origin.POST_EDIT, self.origin == Origin.IMPORT, self.arrived_at, self.id


@dataclass(frozen=True)
class Provenance:
    label: str
    url: str = ""


def where(language_pair_id: int, condition: str, values: Sequence[str]) -> list[Entry]:
    with connection.cursor() as cursor:
        return list(
            map(Entry._make, cursor.execute(CURRENT + condition, [language_pair_id, *values]).fetchall())
        )


def with_ids(language_pair_id: int, ids: Sequence[int]) -> list[Entry]:
    return where(language_pair_id, f"p.id IN ({LISTED})", [json.dumps(ids)]) if ids else []


def provenances(user: User, entries: Sequence[Entry]) -> dict[int, Provenance]:
    """By pair. Courses share a pool, but a lecture is named only to those who can open it."""
    unit_ids = [entry.unit_id for entry in entries if entry.unit_id]
    lectures = {
        pk: Provenance(title, Unit(pk=pk, translation_id=translation).get_absolute_url())
        for pk, translation, title in (_lectures(user, json.dumps(unit_ids)) if unit_ids else [])
    }
    return {entry.id: lectures.get(entry.unit_id or 0) or Provenance(_label(entry)) for entry in entries}


def _label(entry: Entry) -> str:
    if entry.origin == Origin.IMPORT:
        return entry.corpus
    return _("Another course") if entry.unit_id else _("A deleted lecture")


@prepared
def _lectures(user: User, unit_ids: str) -> "QuerySet[Unit, tuple[int, int, str]]":
    units = access.units(user).filter(pk__in=RawSQL(LISTED, [unit_ids]))
    return units.values_list("pk", "translation", "translation__lecture__title")
