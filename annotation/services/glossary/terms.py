"""Adding, changing and deleting terms."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Min
from django.utils.translation import gettext as _

from annotation.models import Course, GlossaryTerm, Termbase, User
from annotation.models.glossary import new_stamp
from annotation.services import drafting
from annotation.services.glossary import rights
from mtengine.errors import InputError
from mtengine.glossary import Kind, Term
from mtengine.glossary.terms import MAX_NOTE_LENGTH, MAX_TERM_LENGTH, MAX_TERMS
from mtengine.text import WORD


@transaction.atomic
def add(*, by: User | None, course: Course, language: str, term: Term) -> GlossaryTerm:
    """A second translation of one source becomes an alternative to the first."""
    rights.role(by, course, language)
    record = GlossaryTerm(termbase=locked(course, language), author=by)
    require_room(record.termbase, 1)
    return _store(record, term)


@transaction.atomic
def change(*, by: User | None, course: Course, language: str, term_id: int, term: Term) -> GlossaryTerm:
    return _store(_changeable(by, course, language, term_id), term)


@transaction.atomic
def delete(*, by: User | None, course: Course, language: str, term_id: int) -> GlossaryTerm:
    record = _changeable(by, course, language, term_id)
    record.delete()
    changed(record.termbase, [record.source])
    return record


@transaction.atomic
def put_first(*, by: User | None, course: Course, language: str, term_id: int) -> GlossaryTerm:
    """Makes it the translation that drafts use. That overrules other people, so it takes a reviewer."""
    rights.require(rights.may_overrule(rights.role(by, course, language)))
    record = _changeable(by, course, language, term_id)
    record.rank = record.termbase.terms.aggregate(best=Min("rank"))["best"] - 1
    return _store(record, record.term)


def locked(course: Course, language: str) -> Termbase:
    return Termbase.objects.select_for_update().get_or_create(course=course, language=language)[0]


def changed(termbase: Termbase, sources: Iterable[str]) -> None:
    termbase.stamp = new_stamp()
    termbase.save(update_fields=["stamp"])
    drafting.glossary_changed(termbase.course_id, termbase.language, sources)


def require_room(termbase: Termbase, more: int) -> None:
    if termbase.terms.count() + more > MAX_TERMS:
        raise InputError(_("A glossary holds at most %s terms. Delete some first.") % f"{MAX_TERMS:,}")


def fault(term: Term) -> str:
    if not WORD.search(term.source) and (term.source or term.kind != Kind.FORBIDDEN):
        return _("Give the term as the lectures say it, with at least one letter or digit.")
    if not WORD.search(term.target):
        return _("Give the translation, with at least one letter or digit.")
    if max(len(term.source), len(term.target)) > MAX_TERM_LENGTH:
        return _("A term can have at most %d characters.") % MAX_TERM_LENGTH
    if len(term.note) > MAX_NOTE_LENGTH:
        return _("A note can have at most %d characters.") % MAX_NOTE_LENGTH
    return ""


def _changeable(by: User | None, course: Course, language: str, term_id: int) -> GlossaryTerm:
    held = rights.role(by, course, language)
    record = locked(course, language).terms.get(pk=term_id)
    rights.require(rights.may_change(by, held, record.author_id))
    return record


def _store(record: GlossaryTerm, term: Term) -> GlossaryTerm:
    term = term.tidied()
    if problem := fault(term) or _repetition(record, term):
        raise InputError(problem)
    sources = [record.source, term.source] if record.pk else [term.source]
    record.source, record.target, record.kind, record.note = (
        term.source,
        term.target,
        term.kind.value,
        term.note,
    )
    record.save()
    changed(record.termbase, sources)
    return record


def _repetition(record: GlossaryTerm, term: Term) -> str:
    twin = record.termbase.terms.filter(key=term.key).exclude(pk=record.pk).first()
    if twin is None:
        return ""
    if twin.kind == Kind.FORBIDDEN:
        return _("The glossary already forbids “%s” here. Change that term instead.") % twin.target
    return _("The glossary already has “%(target)s” for “%(source)s”.") % vars(twin)
