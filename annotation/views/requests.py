from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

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
