"""What a file's name says about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from mtengine import languages
from mtengine.errors import InputError

EXTENSION = re.compile(r"(?:\.(?:bilingual|nptel|side-by-side))?\.[a-zA-Z][a-zA-Z0-9]{1,5}$")
LANGUAGE_SUFFIX = re.compile(r"(.+?)[ ._(\[-]+([^\W\d_]{2,20}(?:[_-](?:[A-Z]{2}|[A-Z][a-z]{3}))?)[)\]]?")
NOT_A_LECTURE = re.compile(r"(?:licen[cs]e|readme|not-exported)(?:\.\w+)?|.*\.[ct]sv", re.IGNORECASE)


@dataclass(frozen=True)
class Name:
    title: str
    stem: str
    """The title without a language at its end."""
    folder: str
    """The nearest one that is not named after a language."""
    language: str
    """What it may be a translation into, as `week1.fr.srt` and `fr/week1.srt` may."""
    is_paperwork: bool

    def titles(self, stem: str) -> list[str]:
        """What its lecture may be called, the more exact first."""
        return [f"{self.folder} - {stem}", stem] if self.folder else [stem]


def parse(path: str, source: str, targets: Sequence[str]) -> Name:
    parts, known = PurePosixPath(path), [*targets, source]
    title = stem = EXTENSION.sub("", parts.name).strip() or "Lecture"
    language = _language(parts.parent.name, known, any_tag=True)
    folder = (parts.parent.parent if language else parts.parent).name
    if found := LANGUAGE_SUFFIX.fullmatch(title):
        joint = title[len(found[1])]
        if (suffix := _language(found[2], known, any_tag=joint == ".")) and (
            suffix != source or joint in "._"
        ):
            stem, language = found[1], suffix
    if language == source:
        title, language = stem, ""
    return Name(title, stem, folder, language, bool(NOT_A_LECTURE.fullmatch(parts.name)))


def _language(text: str, known: Sequence[str], any_tag: bool) -> str:
    """The one of `known` that `text` names. Other languages count only by their two-letter tags."""
    try:
        tag = languages.parse(text)
    except InputError:
        return ""
    akin = (each for each in known if languages.primary(each) == languages.primary(tag))
    is_short = len(languages.primary(text)) == 2
    return tag if tag in known else next(akin, tag if any_tag and is_short else "")
