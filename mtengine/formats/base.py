"""What every format provides."""

from typing import Protocol

from mtengine.cues import Transcript


class Format(Protocol):
    id: str
    label: str
    extension: str
    media_type: str

    def recognises(self, line: str) -> bool:
        """Whether this line, near the top of a file, shows that the file is in this format."""

    def read(self, lines: list[str], name: str) -> Transcript: ...

    def write(self, transcript: Transcript) -> bytes: ...
