"""How much a subtitle may hold, and for how long."""

from dataclasses import dataclass

from mtengine import languages
from mtengine.errors import InputError

INDIC_SCRIPTS = frozenset(
    {"Beng", "Deva", "Gujr", "Guru", "Knda", "Mlym", "Mtei", "Olck", "Orya", "Sinh", "Taml", "Telu"}
)
# Indic languages in the Arabic script.
OTHER_INDIC = frozenset({"ks", "sd", "ur"})


@dataclass(frozen=True, slots=True)
class Limits:
    line_length: int = 42
    """In characters as a reader sees them. A full-width one counts as two, here and in the reading speed."""
    lines: int = 2
    min_ms: int = 833
    max_ms: int = 7000
    characters_a_second: float = 17

    def __post_init__(self) -> None:
        if min(self.line_length, self.lines, self.max_ms, self.characters_a_second) <= 0:
            raise InputError("Line length, lines, longest duration and reading speed must be above zero.")

    @classmethod
    def default(cls, language: str) -> "Limits":
        is_indic = languages.script(language) in INDIC_SCRIPTS or languages.primary(language) in OTHER_INDIC
        return cls(characters_a_second=22) if is_indic else cls()
