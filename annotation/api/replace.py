from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.schemas import LARGEST_INTEGER, STATE_NAMES
from annotation.api.units import caller
from annotation.models import Translation
from annotation.services import access, replacing
from annotation.services.replacing import MAX_SEARCH_LENGTH, Choice, Found
from mtengine.finding import Hit, Search

CONTEXT = 45
"""Characters shown on each side of a hit."""


class SearchBody(serializers.Serializer[None]):
    find = serializers.CharField(max_length=MAX_SEARCH_LENGTH, trim_whitespace=False)
    replacement = serializers.CharField(
        max_length=MAX_SEARCH_LENGTH, trim_whitespace=False, allow_blank=True, default=""
    )
    match_case = serializers.BooleanField(default=False)
    whole_word = serializers.BooleanField(default=False)

    def search(self) -> Search:
        self.is_valid(raise_exception=True)
        return Search(**{name: self.validated_data[name] for name in Search.__dataclass_fields__})


class FindQuery(SearchBody):
    scope = serializers.ChoiceField(["lecture", "course"], default="lecture")
    side = serializers.ChoiceField(["translation", "source"], default="translation")


class ReplaceBody(SearchBody):
    units = serializers.JSONField()

    def validate_units(self, units: Any) -> dict[int, Choice]:
        """A serializer for each of thousands of units would take longer than replacing in them."""
        try:
            chosen = {
                int(each["id"]): Choice(str(each["seen"]), set(map(int, each["starts"]))) for each in units
            }
        except (TypeError, KeyError, ValueError, OverflowError):
            chosen = {}
        if not chosen or not all(0 <= pk <= LARGEST_INTEGER for pk in chosen):
            raise serializers.ValidationError(_("Give a list of units, each with `id`, `seen` and `starts`."))
        return chosen


class Find(APIView):
    def get(self, request: Request, pk: int) -> Response:
        query = FindQuery(data=request.query_params)
        search, asked = query.search(), query.validated_data
        found, has_more = replacing.find(
            by=caller(request),
            translation=_translation(request, pk),
            search=search,
            whole_course=asked["scope"] == "course",
            in_source=asked["side"] == "source",
        )
        holders = Translation.objects.filter(pk__in={each.translation_id for each in found})
        lectures = {
            each.pk: {"title": each.lecture.title, "url": each.get_absolute_url()}
            for each in holders.select_related("lecture")
        }
        return Response({"units": list(map(_found_json, found)), "lectures": lectures, "more": has_more})


class Replacements(APIView):
    def get(self, request: Request, pk: int) -> Response:
        last = replacing.latest(by=caller(request), translation=_translation(request, pk))
        names = ("id", "find", "replacement", "segments")
        return Response({"latest": last and {name: getattr(last, name) for name in names}})

    def post(self, request: Request, pk: int) -> Response:
        body = ReplaceBody(data=request.data)
        record, skipped = replacing.replace(
            by=caller(request),
            translation=_translation(request, pk),
            search=body.search(),
            chosen=body.validated_data["units"],
        )
        return Response({"id": record.pk, "changed": record.segments, "skipped": skipped})


class Undo(APIView):
    def post(self, request: Request, pk: int, replacement_id: int) -> Response:
        restored, skipped = replacing.undo(
            by=caller(request), translation=_translation(request, pk), replacement_id=replacement_id
        )
        return Response({"changed": restored, "skipped": skipped})


def _translation(request: Request, pk: int) -> Translation:
    return access.translations(caller(request)).select_related("lecture", "language_pair").get(pk=pk)


def _found_json(found: Found) -> dict[str, Any]:
    return {
        "id": found.unit_id,
        "translation": found.translation_id,
        "state": STATE_NAMES[found.state],
        "seen": found.seen,
        "hits": [_hit_json(found.text, hit) for hit in found.hits],
    }


def _hit_json(text: str, hit: Hit) -> dict[str, Any]:
    """Its context ends at spaces, where there are any, so that no letter loses its vowel sign."""
    before, after = text[: hit.start], text[hit.end :]
    if len(before) > CONTEXT:
        before = "…" + before[-CONTEXT:].split(" ", 1)[-1]
    if len(after) > CONTEXT:
        after = after[:CONTEXT].rsplit(" ", 1)[0] + "…"
    found = text[hit.start : hit.end]
    return {"start": hit.start, "before": before, "found": found, "new": hit.replacement, "after": after}


urlpatterns = [
    path("translations/<int:pk>/find/", Find.as_view()),
    path("translations/<int:pk>/replacements/", Replacements.as_view()),
    path("translations/<int:pk>/replacements/<int:replacement_id>/undo/", Undo.as_view()),
]
