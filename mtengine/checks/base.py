"""What every check is given, and what it answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from mtengine.cues import Cue
from mtengine.glossary import Glossary
from mtengine.recueing.limits import Limits
from mtengine.text import digest

Stretch = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Case:
    """One translation of one sentence."""

    source: str
    target: str
    source_language: str
    language: str
    glossary: Glossary | None = None
    elsewhere: Sequence[str] = ()
    """Confirmed translations of the same source."""
    cues: Sequence[Cue] = ()
    limits: Limits = field(default_factory=Limits)


@dataclass(frozen=True, slots=True)
class Finding:
    problem: str
    """An id, which the site puts into words with `values`."""
    values: Mapping[str, str | int] = field(default_factory=dict)
    in_source: Sequence[Stretch] = ()
    in_target: Sequence[Stretch] = ()
    about: str = ""
    """What else must stay the same for this to be the same complaint."""

    def key(self, source: str) -> str:
        """Outlasts edits to the rest of the sentence, so that a dismissal does."""
        return digest(source, self.problem, self.about, *map(str, self.values.values()))


class Check(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def problems(self) -> tuple[str, ...]:
        """All that its findings may name."""

    def find(self, case: Case) -> Iterator[Finding]:
        """The target is never blank."""
