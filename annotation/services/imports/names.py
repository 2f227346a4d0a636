"""What a file's name says about it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from mtengine import languages
from mtengine.errors import InputError

EXTENSION = re.compile(r"\.[a-zA-Z][a-zA-Z0-9]{1,5}$")
LANGUAGE_SUFFIX = re.compile(r"(.+?)[ ._(\[-]+([^\W\d_]{2,20}(?:[_-](?:[A-Z]{2}|[A-Z][a-z]{3}))?)[)\]]?")


@dataclass(frozen=True)
class Name:
    title: str
    folder: str
    language: str = ""
    """The course's language that it may be a translation into, as `week1.fr.srt` and `fr/week1.srt` may."""
    original: str = ""
    """The title of the lecture that it would then translate."""


def parse(path: str, source: str, targets: Sequence[str]) -> Name:
    parts = PurePosixPath(path)
    title, folder = EXTENSION.sub("", parts.name).strip() or "Lecture", parts.parent.name
    if suffixed := LANGUAGE_SUFFIX.fullmatch(title):
        stem, suffix = suffixed.groups()
        if language := among(suffix, targets):
            return Name(title, folder, language, stem)
        if among(suffix, [source]) and title[len(stem)] in "._":
            title = stem
    return Name(title, folder, among(folder, targets), title)


def among(text: str, tags: Sequence[str]) -> str:
    """The one of `tags` that `text` names, if any."""
    with suppress(InputError):
        tag = languages.parse(text)
        akin = (each for each in tags if languages.primary(each) == languages.primary(tag))
        return tag if tag in tags else next(akin, "")
    return ""
