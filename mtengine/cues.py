"""Subtitles as files hold them (cues) and as translators work on them (segments)."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Cue:
    text: str
    """Plain, as a person reads it: no tags or escapes, and `\\n` between lines."""
    start_ms: int | None
    end_ms: int | None
    extras: dict[str, str] = field(default_factory=dict)
    """What must survive a round trip. `docs/formats.md` lists the keys."""

    @property
    def starts_paragraph(self) -> bool:
        """In a document. No sentence reaches into such a cue from the one before."""
        return "paragraph" in self.extras

    @property
    def slide_marks(self) -> list[str]:
        """The times of the slide marks just before this cue, as the file wrote them."""
        return self.extras.get("slides", "").split()

    def speaker_of(self, line: int) -> str:
        """Who says this line of the text, if the file tells. The last name given goes on speaking."""
        return self.extras.get("speaker", "").split("\n")[: line + 1][-1]


@dataclass(frozen=True, slots=True)
class Transcript:
    format: str
    cues: tuple[Cue, ...]
    """Either all of them have times, or none has."""
    extras: dict[str, str] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    """What the reader found odd, in whole sentences, for the person who brought the file."""

    @property
    def has_times(self) -> bool:
        return bool(self.cues) and self.cues[0].start_ms is not None

    @property
    def times_are_estimated(self) -> bool:
        return self.extras.get("times") == "estimated"

    @property
    def title_block(self) -> list[str]:
        """The lines above a document's text: course, lecturer, institute and title."""
        return self.extras.get("title_block", "").splitlines()


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `cues[cue].text[start:end]`."""

    cue: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Segment:
    """A sentence, or a sound such as `[Music]`."""

    text: str
    """What the spans say, unless someone has since fixed a misheard word."""
    start_ms: int | None
    end_ms: int | None
    spans: tuple[Span, ...]
    is_sound: bool = False
