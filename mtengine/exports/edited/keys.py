"""What ties a returned file to its lecture: the rows' keys and the target language."""

import re

from mtengine import languages
from mtengine.errors import InputError

KEY = re.compile(r"(?<![0-9a-z])[0-9]{1,18}-[0-9]{1,9}-[0-9a-f]{6}(?![0-9a-z])")


def key_in(text: str) -> str:
    """Empty unless there is exactly one: the text of two merged rows belongs to neither."""
    keys = set(KEY.findall(text.lower()))
    return keys.pop() if len(keys) == 1 else ""


def target_of(tag: str, where: str) -> str | None:
    try:
        return languages.parse(tag) if tag.strip() else None
    except InputError as error:
        raise InputError(f"{where}: the target language {error}") from None
