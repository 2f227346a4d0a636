"""What every export is given, and what it provides."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from mtengine.cues import Segment, Transcript
from mtengine.recueing.limits import Limits


class Status(Enum):
    DRAFT = auto()
    """A model's, which nobody has touched."""
    UNCONFIRMED = auto()
    CONFIRMED = auto()


@dataclass(frozen=True, slots=True)
class Row:
    segment: Segment
    text: str
    """Empty if there is no translation, or the user chose to leave it out."""
    status: Status
    key: str = ""
    """Comes back with an edited file, and says which version of which unit this was."""


@dataclass(frozen=True, slots=True)
class TranslatedLecture:
    title: str
    source: str
    target: str
    transcript: Transcript
    rows: tuple[Row, ...]
    limits: Limits


class Export(Protocol):
    id: str
    label: str
    extension: str
    """All that follows `TITLE.fr`, such as `.bilingual.srt`."""
    media_type: str
    is_subtitles: bool
    comes_back: bool
    """It can be edited elsewhere and uploaded, so it is of use even with nothing translated."""

    def write(self, lecture: TranslatedLecture) -> bytes: ...


@dataclass(frozen=True, slots=True)
class EditedRow:
    key: str
    source: str
    text: str
    is_confirmed: bool | None
    """None if the file does not say."""


@dataclass(frozen=True, slots=True)
class Edits:
    """An export that has come back."""

    target: str | None
    rows: tuple[EditedRow, ...]
