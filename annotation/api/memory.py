from typing import Any

from django.db.models import QuerySet
from django.urls import path
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.schemas import unit_json
from annotation.api.units import caller
from annotation.memory import entries, likeness, matching, repeats
from annotation.models import Translation, Unit, User
from annotation.services import access
from annotation.services.editing import MAX_TEXT_LENGTH
from annotation.services.prepared import prepared
from mtengine.errors import InputError


class UnitMatches(APIView):
    def get(self, request: Request, pk: int) -> Response:
        for language_pair_id, source in _sources(caller(request), pk):
            return Response(_matches_json(caller(request), language_pair_id, source, for_unit=pk))
        raise NotFound


class TextMatches(APIView):
    def get(self, request: Request, pk: int) -> Response:
        text = request.query_params.get("q", "")
        if not text.strip() or len(text) > MAX_TEXT_LENGTH:
            raise InputError(_("Give a sentence of up to %d characters as `q`.") % MAX_TEXT_LENGTH)
        for language_pair_id in _language_pairs(caller(request), pk):
            return Response(_matches_json(caller(request), language_pair_id, text))
        raise NotFound


class Repeats(APIView):
    def post(self, request: Request, pk: int) -> Response:
        return Response(
            {"results": [unit_json(unit) for unit in repeats.spread(by=caller(request), unit_id=pk)]}
        )


@prepared
def _sources(user: User, pk: int) -> "QuerySet[Unit, tuple[int, str]]":
    return access.units(user).filter(pk=pk).values_list("translation__language_pair", "segment__text")


@prepared
def _language_pairs(user: User, pk: int) -> "QuerySet[Translation, int]":
    return access.translations(user).filter(pk=pk).values_list("language_pair", flat=True)


def _matches_json(
    user: User, language_pair_id: int, text: str, for_unit: int | None = None
) -> dict[str, Any]:
    matches, is_complete = matching.find(language_pair_id, text, for_unit=for_unit)
    provenances = entries.provenances(user, [match.entry for match in matches])
    results = [
        {
            "score": match.score,
            "source": match.entry.source,
            "target": match.entry.target,
            "difference": likeness.difference(likeness.tidy(match.entry.source), likeness.tidy(text)),
            "copies": match.copies,
            "origin": provenances[match.entry.id].label,
            "url": provenances[match.entry.id].url,
        }
        for match in matches
    ]
    return {"source": text, "results": results, "is_complete": is_complete}


urlpatterns = [
    path("units/<int:pk>/repeats/", Repeats.as_view()),
    path("units/<int:pk>/matches/", UnitMatches.as_view()),
    path("translations/<int:pk>/matches/", TextMatches.as_view()),
]
