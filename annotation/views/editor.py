from typing import Any

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from annotation.models import Revision, Translation, Unit, User
from annotation.services import access, progress
from annotation.views.requests import SignedInRequest
from mtengine.backends.engine import FLAG_MESSAGES
from mtengine.exports import EXPORTS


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
    units = list(translation.units.select_related("segment").defer("segment__spans").order_by("position"))
    retired = Unit.with_retired.filter(translation=translation, position=None)
    context |= {
        "rows": [
            (unit, unit.reason_to_check if unit.state else FLAG_MESSAGES.get(unit.draft_flag, ""))
            for unit in units
        ],
        "is_estimated": translation.transcript.extras.get("times") == "estimated",
        "is_untimed": units[0].segment.start_ms is None,
        "formats": EXPORTS.values(),
        "retired": retired.exclude(text="").select_related("segment").order_by("pk"),
        "next_translation": later.select_related("lecture").order_by("lecture").first(),
    }
    return render(request, "editor.html", context)


def status(user: User, pk: int) -> dict[str, Any]:
    """The parts of the page that change live."""
    chosen = access.translations(user).filter(pk=pk)
    translation = (
        chosen.select_related("lecture__course", "language_pair__serving", "transcript")
        .defer("transcript__content")
        .get()
    )
    return {
        "translation": translation,
        "course": translation.lecture.course,
        "language_pair": translation.language_pair,
        "progress": progress.of(chosen)[0],
        "is_manager": access.is_manager(user, translation.lecture.course),
    }


def history(request: SignedInRequest, pk: int) -> HttpResponse:
    unit = get_object_or_404(access.units(request.user).select_related("translation__language_pair"), pk=pk)
    revisions = (
        Revision.objects.filter(Q(unit=unit) | Q(unit__successor=unit))
        .select_related("author")
        .order_by("-pk")
    )
    context = {"unit": unit, "revisions": revisions, "language_pair": unit.translation.language_pair}
    return render(request, "history.html", context)
