from uuid import uuid4

from django.db import transaction

from annotation.models import Course, GlossaryTerm, Termbase, User
from mtengine.glossary import Term


@transaction.atomic
def add(*, by: User | None, course: Course, language: str, term: Term) -> GlossaryTerm:
    termbase, _ = Termbase.objects.update_or_create(
        course=course, language=language, defaults={"stamp": uuid4().hex}
    )
    return termbase.terms.create(
        source=term.source, target=term.target, kind=term.kind, note=term.note, author=by
    )
