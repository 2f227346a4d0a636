from functools import lru_cache

from django.db.models import OuterRef, Subquery

from annotation.models import Course, GlossaryTerm, Termbase
from mtengine.glossary import Glossary, Kind, Term


def of(course_id: int, language: str) -> Glossary:
    """As it is now, for one small query. It is the same object until a term changes."""
    stamp = Termbase.objects.filter(course=OuterRef("pk"), language=language).values("stamp")
    return _load(
        course_id, language, *Course.objects.values_list("source", Subquery(stamp)).get(pk=course_id)
    )


@lru_cache(maxsize=16)
def _load(course_id: int, language: str, source_language: str, stamp: str | None) -> Glossary:
    terms = GlossaryTerm.objects.filter(termbase__course=course_id, termbase__language=language)
    rows = terms.values_list("source", "target", "kind", "note") if stamp else ()
    return Glossary(
        (Term(source, target, Kind(kind), note) for source, target, kind, note in rows),
        source_language,
        language,
    )
