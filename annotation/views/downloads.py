"""Exports of a lecture or a course, and the limits that their subtitles keep to."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from annotation.models import SubtitleLimits
from annotation.services import access, exports, progress
from annotation.views.forms import LimitsForm
from annotation.views.requests import SignedInRequest, attachment, explaining_errors
from mtengine.exports import EXPORTS


def lecture(request: SignedInRequest, pk: int) -> HttpResponse:
    translation = get_object_or_404(access.translations(request.user), pk=pk)
    with explaining_errors(request):
        file = exports.lecture(translation=translation, **_choices(request))
        return attachment(file.name, file.content, file.media_type)
    return redirect(translation)


def course(request: SignedInRequest, pk: int, language: str) -> HttpResponse:
    found = get_object_or_404(access.courses(request.user), pk=pk)
    get_object_or_404(found.language_pairs, target=language)
    translations = access.translations(request.user).filter(
        lecture__course=found, language_pair__target=language
    )
    form = LimitsForm(request.POST or None, instance=SubtitleLimits.of(language))
    if request.method == "POST":
        access.require_admin(request.user)
        if form.is_valid():
            messages.success(request, _("%(limits)s are saved.") % {"limits": form.save()})
            return redirect(request.path)
    elif "format" in request.GET:
        with explaining_errors(request):
            file = exports.several(translations=translations, **_choices(request)).zipped(
                found.name, language
            )
            return attachment(file.name, file.content, file.media_type)
        return redirect(request.path)
    rows = progress.of(translations)
    context = {
        "course": found,
        "language": language,
        "lectures": len(rows),
        "confirmed": sum(row.confirmed for row in rows),
        "unconfirmed": sum(row.unconfirmed for row in rows),
        "formats": EXPORTS.values(),
        "form": form,
    }
    return render(request, "courses/download.html", context)


def _choices(request: SignedInRequest) -> dict[str, Any]:
    return {"format_id": request.GET.get("format", "srt"), "with_drafts": request.GET.get("drafts") == "1"}
