from collections.abc import Callable
from typing import Any

from django.urls import path
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.schemas import LARGEST_INTEGER, unit_json
from annotation.api.units import caller
from annotation.models import Translation, Unit
from annotation.services import cutting


def _number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER, **options)


class SplitBody(serializers.Serializer[None]):
    version = _number()
    at = _number()
    text_at = _number(required=False)


class JoinBody(serializers.Serializer[None]):
    version = _number()
    next_id = _number()
    next_version = _number()


class Split(APIView):
    def get(self, request: Request, pk: int) -> Response:
        unit, places = cutting.options(by=caller(request), unit_id=pk)
        return Response({**unit_json(unit), "places": places})

    def post(self, request: Request, pk: int) -> Response:
        return _recut(cutting.split, SplitBody(data=request.data), request, pk)


class Join(APIView):
    def post(self, request: Request, pk: int) -> Response:
        return _recut(cutting.join, JoinBody(data=request.data), request, pk)


def _recut(
    action: Callable[..., list[Unit]], body: serializers.Serializer[None], request: Request, pk: int
) -> Response:
    body.is_valid(raise_exception=True)
    try:
        units = action(by=caller(request), unit_id=pk, **body.validated_data)
    except cutting.StaleError as error:
        return Response({"detail": str(error)}, status.HTTP_409_CONFLICT)
    layout = Translation.objects.values_list("layout", flat=True).get(pk=units[0].translation_id)
    return Response({"units": [unit_json(unit) for unit in units], "layout": layout})


urlpatterns = [
    path("units/<int:pk>/split/", Split.as_view()),
    path("units/<int:pk>/join/", Join.as_view()),
]
