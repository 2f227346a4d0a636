"""Importing and exporting a glossary."""

from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.models import Course, GlossaryTerm, User
from annotation.services import bulk
from annotation.services.glossary import loading, rights, terms
from mtengine.errors import InputError
from mtengine.glossary import Kind, Term, files
from mtengine.glossary.terms import MAX_NOTE_LENGTH


@dataclass(frozen=True, slots=True)
class Outcome:
    added: int
    known: int
    skipped: list[str]
    """Where each term that was left out stands, and why."""


def import_file(*, by: User | None, course: Course, language: str, name: str, content: bytes) -> Outcome:
    """Only adds: a term that the glossary has stays as it is."""
    rights.require(rights.may_overrule(rights.role(by, course, language)))
    found = [
        (where, _with_short_note(term)) for where, term in files.read(content, name, course.source, language)
    ]
    if not found:
        raise InputError(_("%s: the file has no terms.") % name)
    skipped = [f"{where}: {fault}" for where, term in found if (fault := terms.fault(term))]
    sound = [(where, term, term.key) for where, term in found if not terms.fault(term)]
    with transaction.atomic():
        termbase = terms.locked(course, language)
        kinds = dict(termbase.terms.values_list("key", "kind"))
        new, known = {}, 0
        for where, term, key in sound:
            if key not in kinds:
                new[key], kinds[key] = term, term.kind
            elif (kinds[key] == Kind.FORBIDDEN) == (term.kind == Kind.FORBIDDEN):
                known += 1
            else:
                skipped.append(_("%s: The glossary says the opposite of this term.") % where)
        if new:
            terms.require_room(termbase, len(new))
            _insert(termbase.pk, by, new)
            terms.changed(termbase, (term.source for term in new.values()))
    return Outcome(len(new), known, skipped)


def export(*, by: User | None, course: Course, language: str, format_id: str) -> tuple[str, bytes, str]:
    """The file's name, content and media type."""
    rights.role(by, course, language)
    if format_id not in files.FORMATS:
        raise InputError(_("Choose one of these formats: %s.") % ", ".join(files.FORMATS))
    media_type, write = files.FORMATS[format_id]
    content = write(loading.of(course.pk, language).terms, course.source, language)
    return f"{course.name}.glossary.{course.source}-{language}.{format_id}", content, media_type


def _with_short_note(term: Term) -> Term:
    """Termbases have long definitions, which are no reason to lose the term."""
    if len(term.note) <= MAX_NOTE_LENGTH:
        return term
    return replace(term, note=term.note[: MAX_NOTE_LENGTH - 1] + "…")


def _insert(termbase_id: int, by: User | None, new: dict[str, Term]) -> None:
    bulk.insert(
        GlossaryTerm,
        ["termbase_id", "author_id", "key", "source", "target", "kind", "note"],
        [
            (termbase_id, by and by.pk, key, t.source, t.target, t.kind.value, t.note)
            for key, t in new.items()
        ],
    )
