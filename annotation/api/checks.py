from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.units import caller
from annotation.services import strips


class LectureCues(APIView):
    def get(self, request: Request, pk: int) -> Response:
        made = strips.of_lecture(by=caller(request), translation_id=pk)
        return Response(
            [
                {
                    "start_ms": cue.start_ms,
                    "end_ms": cue.end_ms,
                    "text": cue.text,
                    "unit": units[0] if units else None,
                }
                for cue, units in made
            ]
        )


urlpatterns = [path("translations/<int:pk>/cues/", LectureCues.as_view())]
