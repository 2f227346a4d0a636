"""Upload, preview, import."""

import io
from collections.abc import Iterator
from typing import IO, Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from annotation.models import Course, Translation, User
from annotation.services import access
from annotation.services.imports import planning
from annotation.services.imports.steps import Request
from annotation.services.imports.uploads import Batch, Upload
from annotation.views.requests import SignedInRequest, explaining_errors
from mtengine import formats
from mtengine.errors import InputError

LINES_SHOWN = 3000
"""On the whole page, shared among its files."""
MESSAGES_SHOWN = 10


def form_context(user: User, course: Course) -> dict[str, Any]:
    return {
        "course": course,
        "is_manager": access.is_manager(user, course),
        "language_pairs": course.language_pairs.select_related("serving"),
        "max_bytes": formats.MAX_UPLOAD_BYTES,
    }


@require_POST
def upload(request: SignedInRequest, pk: int) -> HttpResponse:
    course = get_object_or_404(access.courses(request.user), pk=pk)
    if not (files := list(_files(request))):
        messages.error(request, _("Choose at least one file, or paste some text."))
        return redirect(course)
    options = {name: request.POST.get(name, "") for name in ("purpose", "lecture")}
    return redirect("upload-preview", pk, Batch.keep(request.user, course, files, options).token)


def preview(request: SignedInRequest, pk: int, token: str) -> HttpResponse:
    course = get_object_or_404(access.courses(request.user), pk=pk)
    batch = Batch(request.user, course, token)
    with explaining_errors(request):
        if "cancel" in request.POST:
            batch.discard()
        elif request.method == "POST":
            with batch.claimed():
                return _import(request, *_opened(request.user, course, batch))
        else:
            previews = list(planning.preview(*_opened(request.user, course, batch)))
            context = {
                "course": course,
                "previews": previews,
                "most": LINES_SHOWN // max(1, len(previews)),
                "can_import": any(step.changes_something or step.alternatives for step, _preview in previews),
            }
            return render(request, "lectures/preview.html", context)
    return redirect(course)


def _files(request: SignedInRequest) -> Iterator[tuple[str, IO[bytes]]]:
    for file in request.FILES.getlist("files"):
        yield str(file), file
    if text := request.POST.get("text", "").strip():
        title = " ".join(request.POST.get("title", "").replace("/", "-").split()) or _("Pasted text")
        yield f"{title}.txt", io.BytesIO(text.encode())


def _opened(user: User, course: Course, batch: Batch) -> tuple[Request, list[Upload]]:
    uploads, options = batch.open()
    lecture = (
        course.lectures.filter(pk=options["lecture"]).first() if options["lecture"].isdecimal() else None
    )
    if options["lecture"] and not lecture:
        raise InputError(_("That lecture is no longer in the course."))
    return Request.of(user, course, options["purpose"], lecture), uploads


def _import(request: SignedInRequest, asked: Request, uploads: list[Upload]) -> HttpResponse:
    choices = {int(name): request.POST.get(name, "") for name in request.POST if name.isdecimal()}
    outcome = planning.carry_out(asked, uploads, choices)
    for level, texts in [(messages.ERROR, outcome.errors), (messages.SUCCESS, outcome.changes)]:
        for text in texts[:MESSAGES_SHOWN]:
            messages.add_message(request, level, text)
        if texts[MESSAGES_SHOWN:]:
            messages.add_message(
                request, level, _("And %(count)s more.") % {"count": len(texts) - MESSAGES_SHOWN}
            )
    lectures = [*outcome.added, *filter(None, [asked.lecture])]
    touched: list[Translation] = list(access.translations(request.user).filter(lecture__in=lectures)[:2])
    if len(touched) == 1 and not outcome.errors:
        return redirect(touched[0])
    if outcome.added:
        added = ngettext("Added %(count)s lecture.", "Added %(count)s lectures.", len(outcome.added))
        messages.success(request, added % {"count": len(outcome.added)})
    return redirect(asked.lecture or asked.course)
