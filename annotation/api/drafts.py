import logging

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.units import caller
from annotation.memory import likeness
from annotation.services import engines, other_drafts
from annotation.services.editing import MAX_TEXT_LENGTH
from mtengine.errors import EngineDownError, ModelError

logger = logging.getLogger(__name__)


class Shown(serializers.Serializer[None]):
    text = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, max_length=MAX_TEXT_LENGTH
    )


class OtherDrafts(APIView):
    def post(self, request: Request, pk: int) -> Response:
        shown = Shown(data=request.data)
        shown.is_valid(raise_exception=True)
        try:
            others = other_drafts.of(
                by=caller(request),
                unit_id=pk,
                engine=engines.over_http(),
                shown=shown.validated_data.get("text"),
            )
        except (EngineDownError, ModelError) as error:
            # Its message names addresses and folders, which are for an admin.
            logger.warning("No other drafts: %s", error)
            detail = _("The translation engine is not answering, so there are no other drafts for now.")
            return Response({"detail": detail}, status.HTTP_503_SERVICE_UNAVAILABLE)
        drafts = [
            {"text": text, "difference": likeness.difference(others.shown or text, text)}
            for text in others.drafts
        ]
        return Response({"source": others.source, "drafts": drafts})


urlpatterns = [path("units/<int:pk>/drafts/", OtherDrafts.as_view())]
