from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.schemas import review_json
from annotation.api.units import caller
from annotation.services import access


class UnitReviews(APIView):
    def get(self, request: Request, pk: int) -> Response:
        reviews = access.units(caller(request)).get(pk=pk).reviews.select_related("reviewer").order_by("pk")
        return Response({"results": [review_json(review) for review in reviews]})


urlpatterns = [path("units/<int:pk>/reviews/", UnitReviews.as_view())]
