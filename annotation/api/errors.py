from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from rest_framework import exceptions, views
from rest_framework.response import Response

from mtengine.errors import UserError


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Gives the services' errors their status codes."""
    if isinstance(error, UserError):
        error = exceptions.ParseError(str(error))
    elif isinstance(error, ObjectDoesNotExist):
        error = exceptions.NotFound()
    return views.exception_handler(error, context)
