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

    def speaker_of(self, line: int) -> str:
        """Who says this line of the text, if the file tells. The last name given goes on speaking."""
        return self.extras.get("speaker", "").split("\n")[: line + 1][-1]


@dataclass(frozen=True, slots=True)
class Transcript:
    format: str
    cues: tuple[Cue, ...]
    extras: dict[str, str] = field(default_factory=dict)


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
    start_ms: int | None
    end_ms: int | None
    spans: tuple[Span, ...]
    is_sound: bool = False
