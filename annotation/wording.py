"""Names that pages show, in the reader's language."""

from functools import cache

import langcodes
from django.conf import settings
from django.utils.translation import get_language


def language_name(tag: str) -> str:
    return _name(tag, get_language() or settings.LANGUAGE_CODE)


@cache
def _name(tag: str, reader: str) -> str:
    return langcodes.get(tag).display_name(reader)
