from typing import Any

from django.urls import path
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.schemas import LARGEST_INTEGER, MAX_REMARK_LENGTH
from annotation.api.units import caller
from annotation.services import comments
from annotation.services.editing import MAX_REQUEST_ID_LENGTH


def thread_json(placed: comments.Placed) -> dict[str, Any]:
    thread = placed.thread
    return {
        "id": thread.pk,
        "unit": placed.unit_id,
        "changed": thread.changed,
        "resolved_by": str(thread.resolved_by) if thread.resolved_by else None,
        "comments": [
            {
                "author": str(each.author),
                "text": each.text,
                "at": each.created_at.isoformat(timespec="seconds"),
            }
            for each in thread.comments.all()
        ],
    }


class NewComment(serializers.Serializer[None]):
    text = serializers.CharField(max_length=MAX_REMARK_LENGTH)
    thread = serializers.IntegerField(
        source="thread_id", required=False, allow_null=True, min_value=1, max_value=LARGEST_INTEGER
    )
    request_id = serializers.CharField(required=False, max_length=MAX_REQUEST_ID_LENGTH)


class ThreadPatch(serializers.Serializer[None]):
    is_resolved = serializers.BooleanField()


class UnitComments(APIView):
    def get(self, request: Request, pk: int) -> Response:
        threads = comments.on_unit(reader=caller(request), unit_id=pk)
        return Response({"results": [thread_json(each) for each in threads]})

    def post(self, request: Request, pk: int) -> Response:
        comment = NewComment(data=request.data)
        comment.is_valid(raise_exception=True)
        placed = comments.add(author=caller(request), unit_id=pk, **comment.validated_data)
        return Response(thread_json(placed), status.HTTP_201_CREATED)


class ThreadDetail(APIView):
    def patch(self, request: Request, pk: int) -> Response:
        change = ThreadPatch(data=request.data)
        change.is_valid(raise_exception=True)
        return Response(
            thread_json(comments.resolve(by=caller(request), thread_id=pk, **change.validated_data))
        )


urlpatterns = [
    path("units/<int:pk>/comments/", UnitComments.as_view()),
    path("threads/<int:pk>/", ThreadDetail.as_view()),
]
