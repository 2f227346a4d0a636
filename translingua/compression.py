"""Compresses text for slow networks. Django's middleware works so hard that it doubles a page's time."""

import gzip
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import patch_vary_headers

MIN_BYTES = 1400
TEXT = ("text/", "application/json", "application/x")

View = Callable[[HttpRequest], HttpResponseBase]


def compress(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_text = response.get("Content-Type", "").startswith(TEXT)
        if isinstance(response, HttpResponse) and is_text and len(response.content) >= MIN_BYTES:
            patch_vary_headers(response, ["Accept-Encoding"])
            if "gzip" in request.headers.get("Accept-Encoding", ""):
                response.content = gzip.compress(response.content, compresslevel=1, mtime=0)
                response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
        return response

    return respond
