from typing import Any

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from annotation.models import Revision, Translation, Unit, User
from annotation.services import access, progress
from annotation.views import rows
from annotation.views.requests import SignedInRequest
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
    retired = Unit.with_retired.filter(translation=translation, position=None)
    own_work = Revision.objects.filter(unit__translation=translation, author=request.user, kind="typed")
    context |= {
        "rows": (html := rows.render(translation)),
        "is_estimated": translation.transcript.extras.get("times") == "estimated",
        "is_untimed": " data-start=" not in html[: html.index(">")],
        "role": access.role(request.user, translation),
        "formats": EXPORTS.values(),
        "retired": retired.exclude(text="").select_related("segment").order_by("pk"),
        "next_translation": later.order_by("lecture").values("pk", "lecture__title").first(),
        "last_saved": own_work.order_by("-pk").values("unit", "created_at").first(),
    }
    return render(request, "editor.html", context)


@never_cache
def all_rows(request: SignedInRequest, pk: int) -> HttpResponse:
    """For a page whose segments have been rearranged."""
    return HttpResponse(rows.render(get_object_or_404(access.translations(request.user), pk=pk)))


def status(user: User, pk: int) -> dict[str, Any]:
    """The parts of the page that change live."""
    related = ("lecture__course", "language_pair__serving", "transcript", "prefill")
    translation = access.translations(user).select_related(*related).defer("transcript__content").get(pk=pk)
    return {
        "translation": translation,
        "course": translation.lecture.course,
        "language_pair": translation.language_pair,
        "progress": progress.of_one(translation),
        "is_manager": access.is_manager(user, translation.lecture.course),
    }


def history(request: SignedInRequest, pk: int) -> HttpResponse:
    unit = get_object_or_404(access.units(request.user).select_related("translation__language_pair"), pk=pk)
    revisions = Revision.objects.filter(Q(unit=unit) | Q(unit__successor=unit))
    context = {
        "unit": unit,
        "revisions": revisions.select_related("author").order_by("-pk"),
        "language_pair": unit.translation.language_pair,
    }
    return render(request, "history.html", context)
