from dataclasses import asdict, astuple
from math import ceil
from typing import Any

from django.urls import path
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.units import caller
from annotation.services import checks, strips
from annotation.services.editing import MAX_TEXT_LENGTH
from mtengine.cues import Cue
from mtengine.recueing import Limits, faults
from mtengine.recueing.checking import reading_speed
from mtengine.recueing.width import width


class TextInTheBox(serializers.Serializer[None]):
    text = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, max_length=MAX_TEXT_LENGTH
    )

    def fields_given(self) -> dict[str, str]:
        self.is_valid(raise_exception=True)
        return dict(self.validated_data)


class DismissalRequest(TextInTheBox):
    key = serializers.CharField(max_length=32)


class UnitChecks(APIView):
    def get(self, request: Request, pk: int) -> Response:
        return Response(_report_json(checks.of_unit(by=caller(request), unit_id=pk)))

    def post(self, request: Request, pk: int) -> Response:
        given = TextInTheBox(data=request.data).fields_given()
        return Response(_report_json(checks.of_unit(by=caller(request), unit_id=pk, **given)))


class Dismissals(APIView):
    def post(self, request: Request, pk: int) -> Response:
        checks.dismiss(by=caller(request), unit_id=pk, **DismissalRequest(data=request.data).fields_given())
        return Response(status=status.HTTP_204_NO_CONTENT)

    def delete(self, request: Request, pk: int) -> Response:
        checks.restore(by=caller(request), unit_id=pk)
        return Response(status=status.HTTP_204_NO_CONTENT)


class LectureWarnings(APIView):
    def get(self, request: Request, pk: int) -> Response:
        return Response({"units": checks.warned_units(by=caller(request), translation_id=pk)})


class LectureTooFast(APIView):
    def get(self, request: Request, pk: int) -> Response:
        return Response({"units": checks.hurried_units(by=caller(request), translation_id=pk)})


class LectureCues(APIView):
    def get(self, request: Request, pk: int) -> Response:
        made = strips.of_lecture(by=caller(request), translation_id=pk)
        return Response([_cue_json(cue) | {"unit": units[0] if units else None} for cue, units in made])


def _report_json(report: checks.Report) -> dict[str, Any]:
    strip, limits = report.strip, report.limits
    return {
        "warnings": [_alert_json(alert) for alert in report.alerts],
        "cues": [
            _cue_json(cue) | _measures(cue, limits) | {"before": before, "after": after}
            for cue, (before, after) in zip(strip.cues, strip.around, strict=True)
        ],
        "words": [astuple(word) for word in strip.words],
        "limits": asdict(limits),
    }


def _alert_json(alert: checks.Alert) -> dict[str, Any]:
    return {
        "check": alert.check,
        "key": alert.key,
        "message": alert.message,
        "in_source": alert.finding.in_source,
        "in_target": alert.finding.in_target,
        "is_dismissed": alert.is_dismissed,
    }


def _cue_json(cue: Cue) -> dict[str, Any]:
    return {"start_ms": cue.start_ms, "end_ms": cue.end_ms, "text": cue.text}


def _measures(cue: Cue, limits: Limits) -> dict[str, Any]:
    return {
        "lengths": [width(line) for line in cue.text.split("\n")],
        "speed": ceil(reading_speed(cue)),
        "faults": list(faults([cue], limits)),
    }


urlpatterns = [
    path("units/<int:pk>/checks/", UnitChecks.as_view()),
    path("units/<int:pk>/dismissals/", Dismissals.as_view()),
    path("translations/<int:pk>/warnings/", LectureWarnings.as_view()),
    path("translations/<int:pk>/too-fast/", LectureTooFast.as_view()),
    path("translations/<int:pk>/cues/", LectureCues.as_view()),
]
