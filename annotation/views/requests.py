from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from annotation.models import User
from mtengine.errors import UserError


class SignedInRequest(HttpRequest):
    """What every view gets, unless it is marked `login_not_required`."""

    user: User


@contextmanager
def explaining_errors(request: HttpRequest) -> Iterator[None]:
    """Shows a service's refusal on the next page."""
    try:
        yield
    except UserError as error:
        messages.error(request, str(error))


def attachment(name: str, content: bytes, media_type: str) -> HttpResponse:
    charset = "; charset=utf-8" * (media_type.startswith("text/") or "subrip" in media_type)
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(
        content, content_type=media_type + charset, headers={"Content-Disposition": disposition}
    )
