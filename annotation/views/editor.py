from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from annotation.models import Translation, User
from annotation.services import access, exports, progress
from annotation.views.requests import SignedInRequest, explaining_errors
from mtengine import formats
from mtengine.backends.engine import FLAG_MESSAGES


@never_cache
@ensure_csrf_cookie
def editor(request: SignedInRequest, pk: int) -> HttpResponse:
    # The counter is read before the units, so that the socket repeats a change rather than missing it.
    try:
        context = status(request.user, pk)
    except Translation.DoesNotExist:
        raise Http404 from None
    translation = context["translation"]
    later = access.translations(request.user).filter(
        language_pair=translation.language_pair,
        lecture__course=translation.lecture.course,
        lecture__gt=translation.lecture,
    )
    units = translation.units.select_related("segment").defer("segment__spans").order_by("position")
    context |= {
        "rows": [(unit, FLAG_MESSAGES.get(unit.draft_flag, "")) for unit in units],
        "next_translation": later.select_related("lecture").order_by("lecture").first(),
    }
    return render(request, "editor.html", context)


def status(user: User, pk: int) -> dict[str, Any]:
    """The parts of the page that change live."""
    chosen = access.translations(user).filter(pk=pk)
    translation = chosen.select_related("lecture__course", "language_pair__serving").get()
    return {
        "translation": translation,
        "course": translation.lecture.course,
        "language_pair": translation.language_pair,
        "progress": progress.of(chosen)[0],
        "is_manager": access.is_manager(user, translation.lecture.course),
        "formats": formats.FORMATS.values(),
    }


def history(request: SignedInRequest, pk: int) -> HttpResponse:
    unit = get_object_or_404(access.units(request.user).select_related("translation__language_pair"), pk=pk)
    revisions = unit.revisions.select_related("author").order_by("-pk")
    context = {"unit": unit, "revisions": revisions, "language_pair": unit.translation.language_pair}
    return render(request, "history.html", context)


def export(request: SignedInRequest, pk: int) -> HttpResponse:
    translation = get_object_or_404(access.translations(request.user), pk=pk)
    with explaining_errors(request):
        format_id, with_drafts = request.GET.get("format", "srt"), request.GET.get("drafts") == "1"
        file = exports.subtitles(translation=translation, format_id=format_id, with_drafts=with_drafts)
        content_type = f"{file.media_type}; charset=utf-8"
        response = HttpResponse(file.content, content_type=content_type)
        response["Content-Disposition"] = (
            content_disposition_header(as_attachment=True, filename=file.name) or ""
        )
        return response
    return redirect(translation)
