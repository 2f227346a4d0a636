"""The Memory page, and the concordance that it shares with the editor."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _

from annotation.memory import concordance, contents, entries
from annotation.models import Course, LanguagePair, Origin
from annotation.services import access
from annotation.views.requests import SignedInRequest, explaining_errors
from mtengine.errors import InputError


def page(request: SignedInRequest, pk: int, language: str) -> HttpResponse:
    course = get_object_or_404(access.courses(request.user), pk=pk)
    language_pair = get_object_or_404(access.language_pairs(request.user, course), target=language)
    if request.method == "POST":
        with explaining_errors(request):
            _add_file(request, course, language_pair)
        return redirect(request.path)
    sizes = contents.sizes(language_pair)
    context = {
        **_search(request, language_pair),
        "course": course,
        "total": sum(size for _corpus, size in sizes),
        "confirmed": sum(size for corpus, size in sizes if corpus.origin != Origin.IMPORT),
        "files": [(corpus, size) for corpus, size in sizes if corpus.origin == Origin.IMPORT],
        "is_manager": access.is_manager(request.user, course, language),
        "max_bytes": contents.MAX_UPLOAD_BYTES,
    }
    return render(request, "memory/page.html", context)


def hits(request: SignedInRequest, pk: int) -> HttpResponse:
    translation = get_object_or_404(access.translations(request.user).select_related("language_pair"), pk=pk)
    return render(
        request, "memory/hits.html", {**_search(request, translation.language_pair), "in_editor": True}
    )


def _search(request: SignedInRequest, language_pair: LanguagePair) -> dict[str, Any]:
    query, side = request.GET.get("q", "").strip(), request.GET.get("side", "")
    context = {"language_pair": language_pair, "query": query, "side": side}
    if not query:
        return context
    try:
        found, has_more = concordance.search(language_pair.pk, query, side)
    except InputError as error:
        return {**context, "problem": str(error)}
    provenances = entries.provenances(request.user, [hit.entry for hit in found])
    return {**context, "hits": [(hit, provenances[hit.entry.id]) for hit in found], "has_more": has_more}


def _add_file(request: SignedInRequest, course: Course, language_pair: LanguagePair) -> None:
    if (file := request.FILES.get("file")) is None:
        raise InputError(_("Choose a TMX file to import."))
    name = file.name or ""
    added, total = contents.add_file(
        by=request.user, course=course, language_pair=language_pair, name=name, file=file
    )
    outcome = _("Imported %(name)s. New pairs: %(added)d. Already in the memory: %(known)d.")
    messages.success(request, outcome % {"name": name, "added": added, "known": total - added})


urlpatterns = [
    path("courses/<int:pk>/memory/<slug:language>/", page, name="memory"),
    path("translations/<int:pk>/concordance/", hits, name="concordance"),
]
