"""What every format provides."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from mtengine.cues import Transcript
from mtengine.formats.decoding import decode, split_lines
from mtengine.formats.limits import MAX_FILE_BYTES, check_size


@dataclass(frozen=True)
class Source:
    """A file to read. Its name is for messages."""

    data: bytes
    name: str

    @cached_property
    def lines(self) -> list[str]:
        check_size(len(self.data), MAX_FILE_BYTES, self.name)
        return split_lines(decode(self.data, self.name))


class Format(Protocol):
    id: str
    label: str
    extension: str
    media_type: str

    def read(self, source: Source) -> Transcript: ...


class SubtitleFormat(Format, Protocol):
    def recognises(self, line: str) -> bool:
        """Whether this line, near the top of a file, shows that the file is in this format."""

    def write(self, transcript: Transcript) -> bytes: ...
