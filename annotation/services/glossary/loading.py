"""The glossary as drafts, checks and the editor use it."""

from functools import lru_cache

from django.db.models import OuterRef, Subquery

from annotation.models import Course, GlossaryTerm, Termbase
from mtengine.glossary import Glossary, Kind, Term


def of(course_id: int, language: str) -> Glossary:
    """As it is now, for one small query. It is the same object until a term changes."""
    return stamped(course_id, language)[1]


def stamped(course_id: int, language: str) -> tuple[str, Glossary]:
    """With a name that is new after every change."""
    stamps = Termbase.objects.filter(course=OuterRef("pk"), language=language).values("stamp")
    source_language, stamp = Course.objects.values_list("source", Subquery(stamps)).get(pk=course_id)
    if not stamp:
        return "empty", _empty(source_language, language)
    return stamp, _load(course_id, source_language, language, stamp)


@lru_cache(maxsize=16)
def _load(course_id: int, source_language: str, language: str, stamp: str) -> Glossary:
    terms = GlossaryTerm.objects.filter(termbase__course=course_id, termbase__language=language)
    rows = terms.values_list("source", "target", "kind", "note")
    return Glossary((Term(s, t, Kind(kind), note) for s, t, kind, note in rows), source_language, language)


@lru_cache(maxsize=64)
def _empty(source_language: str, language: str) -> Glossary:
    return Glossary((), source_language, language)
