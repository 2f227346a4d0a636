"""Turns what the model libraries raise into one line for a person."""

from collections.abc import Iterator
from contextlib import contextmanager

from mtengine.errors import ModelError, UserError

MAX_REASON_LENGTH = 200


class NotConvertibleError(ModelError):
    """A sound model that CTranslate2 has no conversion for."""


def reason(error: BaseException) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return first_line[:MAX_REASON_LENGTH] or type(error).__name__


@contextmanager
def explained(what: str) -> Iterator[None]:
    """The libraries raise a dozen kinds of error for a damaged file, bare `Exception` among them."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        raise ModelError(f"{what}: {reason(error)}") from error
