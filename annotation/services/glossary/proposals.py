"""Terms that a course's lectures use and its glossary lacks."""

from django.db import transaction

from annotation.models import Course, State, Termbase, Unit, User
from annotation.services.glossary import loading, rights, terms
from mtengine.glossary import proposals
from mtengine.glossary.terms import MAX_TERM_LENGTH, MAX_TERMS

SHOWN = 50
MAX_SEGMENTS = 20_000
"""Some thirty hours of speech. A course's terms have all come up by then."""


def of(*, by: User | None, course: Course, language: str) -> list[proposals.Proposal]:
    rights.role(by, course, language)
    units = Unit.objects.filter(
        translation__lecture__course=course,
        translation__language_pair__target=language,
        segment__is_sound=False,
    )
    rows = units.order_by("-state", "pk").values_list("translation", "segment__text", "text", "state")
    sentences = [
        proposals.Sentence(lecture, source, target if state >= State.TRANSLATED else "")
        for lecture, source, target, state in rows[:MAX_SEGMENTS]
    ]
    declined = Termbase.objects.filter(course=course, language=language).values_list("declined", flat=True)
    return proposals.propose(sentences, loading.of(course.pk, language), declined.first() or [], SHOWN)


@transaction.atomic
def set_declined(*, by: User | None, course: Course, language: str, source: str, is_declined: bool) -> None:
    rights.role(by, course, language)
    termbase, source = terms.locked(course, language), source[:MAX_TERM_LENGTH].replace("\0", "")
    others = [each for each in termbase.declined[-MAX_TERMS:] if each != source]
    termbase.declined = [*others, source] if is_declined else others
    termbase.save(update_fields=["declined"])
