from typing import Any
from zlib import adler32

from django.urls import path
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.units import caller
from annotation.models import GlossaryTerm, Translation
from annotation.services import access, glossary
from annotation.services.glossary import listing, loading, rights
from mtengine.glossary import Glossary, Kind, Term


class TermFields(serializers.Serializer[None]):
    source = serializers.CharField(default="", allow_blank=True)  # type: ignore[assignment]
    target = serializers.CharField(default="", allow_blank=True)
    kind = serializers.ChoiceField([kind.value for kind in Kind], default=Kind.PREFERRED.value)
    note = serializers.CharField(default="", allow_blank=True)

    def term(self) -> Term:
        self.is_valid(raise_exception=True)
        return Term(**{**self.validated_data, "kind": Kind(self.validated_data["kind"])})


class TermList(APIView):
    def get(self, request: Request, pk: int, language: str) -> Response:
        course = access.courses(caller(request)).get(pk=pk)
        rights.role(caller(request), course, language)
        found = listing.matching(listing.of(course, language), request.query_params.get("q", ""))
        return Response({"results": [{"id": term.id, **_term_json(term)} for term in found]})

    def post(self, request: Request, pk: int, language: str) -> Response:
        added = glossary.add(**_place(request, pk, language), term=TermFields(data=request.data).term())
        return Response({"id": added.pk, **_term_json(added)}, status.HTTP_201_CREATED)


class TermDetail(APIView):
    def put(self, request: Request, pk: int, language: str, term_id: int) -> Response:
        term = TermFields(data=request.data).term()
        changed = glossary.change(**_place(request, pk, language), term_id=term_id, term=term)
        return Response({"id": changed.pk, **_term_json(changed)})

    def delete(self, request: Request, pk: int, language: str, term_id: int) -> Response:
        glossary.delete(**_place(request, pk, language), term_id=term_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class LectureTerms(APIView):
    """All at once, so that the editor shows them without waiting, and with the network off."""

    def get(self, request: Request, pk: int) -> Response:
        translations = access.translations(caller(request))
        course_id, language = translations.values_list("lecture__course", "language_pair__target").get(pk=pk)
        stamp, current = loading.stamped(course_id, language)
        if stamp == request.query_params.get("stamp"):
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response({"stamp": stamp, **_hits_json(Translation(pk=pk), current)})


def _place(request: Request, pk: int, language: str) -> dict[str, Any]:
    return {"by": caller(request), "course": access.courses(caller(request)).get(pk=pk), "language": language}


def _term_json(term: Term | GlossaryTerm | listing.Listed) -> dict[str, str]:
    return {"source": term.source, "target": term.target, "kind": term.kind, "note": term.note}


def _hits_json(translation: Translation, current: Glossary) -> dict[str, Any]:
    places: dict[Term, int] = {}
    units = {}
    for unit_id, text in translation.units.values_list("pk", "segment__text") if current.terms else ():
        hits = [
            [hit.start, hit.end, *(places.setdefault(term, len(places)) for term in hit.terms)]
            for hit in current.in_source(text)
        ]
        units[unit_id] = [adler32(text.encode()), *hits]
    return {"size": len(current.terms), "terms": list(map(_term_json, places)), "units": units}


urlpatterns = [
    path("courses/<int:pk>/glossary/<slug:language>/", TermList.as_view()),
    path("courses/<int:pk>/glossary/<slug:language>/<int:term_id>/", TermDetail.as_view()),
    path("translations/<int:pk>/terms/", LectureTerms.as_view()),
]
