"""Comment threads. Any member of a translation may write, resolve and reopen them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from annotation.models import Comment, Thread, Unit, User
from annotation.services import access, changes
from mtengine.errors import InputError

MAX_A_LECTURE = 20_000


@dataclass(frozen=True)
class Placed:
    thread: Thread
    unit_id: int
    """Where it is shown: its own unit, or the one that has taken that unit's place."""


@transaction.atomic
def add(
    *, author: User, unit_id: int, text: str, thread_id: int | None = None, request_id: str = ""
) -> Placed:
    """Starts a thread, or replies to one, which reopens it. A retry with one `request_id` adds nothing."""
    translation_id = access.units(author).get(pk=unit_id).translation_id
    number = changes.next_number(translation_id)
    written = Comment.objects.filter(thread__translation=translation_id)
    if request_id and (done := written.filter(author=author, request_id=request_id).first()):
        return _announce(done.thread, number)
    if written.count() >= MAX_A_LECTURE:
        raise InputError(_("This lecture has reached its limit of %d comments.") % MAX_A_LECTURE)
    if thread_id is None:
        thread = Thread.objects.create(translation_id=translation_id, unit_id=unit_id)
    else:
        thread = Thread.objects.get(translation=translation_id, pk=thread_id)
    thread.comments.create(author=author, text=text, request_id=request_id)
    thread.resolved_by = None
    return _announce(thread, number)


@transaction.atomic
def resolve(*, by: User, thread_id: int, is_resolved: bool) -> Placed:
    thread = Thread.objects.get(translation__in=access.translations(by), pk=thread_id)
    thread.resolved_by = by if is_resolved else None
    return _announce(thread, changes.next_number(thread.translation_id))


def on_unit(*, reader: User, unit_id: int) -> list[Placed]:
    translation_id = access.units(reader).get(pk=unit_id).translation_id
    return [each for each in since(translation_id, 0) if each.unit_id == unit_id]


def since(translation_id: int, number: int) -> list[Placed]:
    """The threads that have changed after `number`, oldest first."""
    return _placed(translation_id, Thread.objects.filter(translation=translation_id, changed__gt=number))


def recount(translation_id: int, number: int) -> None:
    """Makes `Unit.comments` true. Call in the transaction that changed threads, or joined units."""
    is_open = Thread.objects.filter(translation=translation_id, resolved_by=None)
    counts = Counter(_homes(translation_id, is_open.values_list("unit", flat=True)))
    units = Unit.with_retired.filter(translation=translation_id)
    stored = dict(units.filter(comments__gt=0).values_list("pk", "comments"))
    for unit_id in stored.keys() | counts.keys():
        if counts[unit_id] != stored.get(unit_id):
            units.filter(pk=unit_id).update(comments=counts[unit_id], changed=number)


def _announce(thread: Thread, number: int) -> Placed:
    thread.changed = number
    thread.save(update_fields=["resolved_by", "changed"])
    recount(thread.translation_id, number)
    return _placed(thread.translation_id, Thread.objects.filter(pk=thread.pk))[0]


def _placed(translation_id: int, threads: QuerySet[Thread]) -> list[Placed]:
    in_order = Prefetch("comments", Comment.objects.select_related("author").order_by("pk"))
    found = list(threads.select_related("resolved_by").prefetch_related(in_order).order_by("pk"))
    return list(map(Placed, found, _homes(translation_id, (thread.unit_id for thread in found))))


def _homes(translation_id: int, unit_ids: Iterable[int]) -> list[int]:
    """Follows each unit through all that it was joined to."""
    homes = list(unit_ids)
    joined = Unit.with_retired.filter(translation=translation_id, position=None, successor__isnull=False)
    successors = dict(joined.values_list("pk", "successor")) if homes else {}
    for place, unit_id in enumerate(homes):
        passed = {unit_id}
        while (heir := successors.get(homes[place])) and heir not in passed:
            passed.add(heir)
            homes[place] = heir
    return homes
