"""Choosing a lecture's video or audio, and playing it."""

from typing import Any
from urllib.parse import urlsplit

from csp.decorators import csp_update
from django.http import HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.models import Lecture, Media
from annotation.services import access
from annotation.services.media import choice, uploads
from annotation.views import ranges
from annotation.views.requests import SignedInRequest
from mtengine.errors import InputError

FORM_CONTEXT = {
    "media_limits": {
        "file": uploads.MAX_BYTES,
        "gb": uploads.MAX_BYTES // 10**9,
        "piece": uploads.PIECE_BYTES,
    }
}


def allowing(request: SignedInRequest, lecture: Lecture, page: HttpResponse) -> Any:
    """Lets this one page load the lecture's media from its one origin."""
    media = getattr(lecture, "media", None)
    if not media or media.kind == Media.Kind.UPLOAD:
        return page
    url = urlsplit(media.address)
    directive = "frame-src" if media.kind == Media.Kind.YOUTUBE else "media-src"
    return csp_update({directive: [f"{url.scheme}://{url.netloc}"]})(lambda _request: page)(request)


@require_POST
def change(request: SignedInRequest, pk: int) -> HttpResponse:
    """Sets a link, or removes the media. Answers with the card, where a link that was refused stays."""
    lecture, address = _lecture(request, pk), request.POST.get("address", "")
    context = {"lecture": lecture, "is_manager": True, **FORM_CONTEXT}
    try:
        if "remove" in request.POST:
            choice.remove(by=request.user, lecture=lecture)
        else:
            choice.link(by=request.user, lecture=lecture, address=address)
    except InputError as error:
        context |= {"address": address, "problem": error}
    return render(request, "lectures/media.html#card", context)


@never_cache
@require_http_methods(["GET", "PUT", "DELETE"])
def upload(request: SignedInRequest, pk: int, token: str) -> HttpResponse:
    """Takes a piece, or discards them all. Every answer says where the next piece starts."""
    pending, media = uploads.Upload(by=request.user, lecture=_lecture(request, pk), token=token), None
    try:
        if request.method == "DELETE":
            pending.discard()
        elif request.method == "PUT":
            media = pending.add(
                piece=request.read(uploads.PIECE_BYTES + 1),
                offset=_number(request, "offset"),
                size=_number(request, "size"),
                name=request.GET.get("name", ""),
            )
    except InputError as error:
        return JsonResponse({"detail": str(error)}, status=400)
    return JsonResponse({"received": media.size if media else pending.received, "done": bool(media)})


@require_safe
@cache_control(private=True, no_cache=True)
def file(request: SignedInRequest, pk: int) -> HttpResponseBase:
    media = get_object_or_404(choice.files(request.user), pk=pk)
    response = ranges.serve(request, media.path, media.content_type)
    response["Cross-Origin-Resource-Policy"] = "same-origin"
    return response


def _lecture(request: SignedInRequest, pk: int) -> Lecture:
    lectures = Lecture.objects.select_related("course")
    return get_object_or_404(lectures, pk=pk, course__in=access.courses(request.user))


def _number(request: SignedInRequest, name: str) -> int:
    try:
        return int(request.GET.get(name, ""))
    except ValueError:
        raise InputError(_("Give %(name)s as a number of bytes.") % {"name": name}) from None


urlpatterns = [
    path("lectures/<int:pk>/media/", change, name="media-change"),
    path("lectures/<int:pk>/media/upload/<slug:token>/", upload, name="media-upload"),
    path("media/<int:pk>/", file, name="media-file"),
]
