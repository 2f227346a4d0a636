"""Files as they arrive, and where they wait between the preview and the import."""

import json
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext_lazy

from annotation.models import Course, User
from mtengine import formats
from mtengine.errors import InputError
from mtengine.formats import archives

KEPT_SECONDS = 24 * 3600
MANIFEST = "manifest.json"
GONE = gettext_lazy("That upload has been imported or cancelled already, or is over a day old.")


@dataclass(frozen=True)
class Upload:
    path: str
    """With the folders that it came in, since one may be named after its language."""
    source: bytes | Path | InputError
    """An error stands for a file that could not be taken out of its ZIP."""

    @classmethod
    def from_path(cls, path: Path) -> "Upload":
        return cls(path.absolute().as_posix(), path)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def read(self) -> bytes:
        if isinstance(self.source, InputError):
            raise self.source
        if isinstance(self.source, bytes):
            return self.source
        with self.source.open("rb") as file:
            # One byte past the limit is enough for the reader to refuse it.
            return file.read(formats.MAX_UPLOAD_BYTES + 1)


def unpacked(uploads: Iterable[Upload]) -> Iterator[Upload]:
    """In natural order, with each ZIP's files in its place."""
    for upload in sorted(uploads, key=lambda upload: archives.natural_order(upload.path)):
        try:
            content = upload.read()
            members = list(archives.unpack(content, upload.name))
        except InputError as error:
            yield Upload(upload.path, error)
            continue
        for path, member in members:
            is_itself = member is content and isinstance(upload.source, Path) and upload.source.is_file()
            yield upload if is_itself else Upload(upload.path if member is content else path, member)


class Batch:
    """One person's upload to one course."""

    def __init__(self, user: User, course: Course, token: str) -> None:
        self.token = token
        self._folder = _root() / f"{user.pk}-{course.pk}-{token}"

    @classmethod
    def keep(
        cls, user: User, course: Course, files: Iterable[tuple[str, IO[bytes]]], options: dict[str, Any]
    ) -> "Batch":
        _sweep()
        batch, names = cls(user, course, secrets.token_hex(8)), list[str]()
        batch._folder.mkdir(parents=True)
        for name, file in files:
            with (batch._folder / str(len(names))).open("wb") as copy:
                shutil.copyfileobj(file, copy)
            names.append(name)
        (batch._folder / MANIFEST).write_text(json.dumps([names, options]))
        return batch

    def open(self) -> tuple[list[Upload], dict[str, Any]]:
        try:
            names, options = json.loads((self._folder / MANIFEST).read_text())
        except FileNotFoundError:
            raise InputError(str(GONE)) from None
        return [Upload(name, self._folder / str(number)) for number, name in enumerate(names)], options

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """To import it, after which it is gone. A second click on the button finds it taken."""
        try:
            self._folder = self._folder.rename(self._folder.with_suffix(".taken"))
        except FileNotFoundError:
            raise InputError(str(GONE)) from None
        try:
            yield
        finally:
            self.discard()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _root() -> Path:
    return settings.HOME / "uploads"


def _sweep() -> None:
    for folder in _root().glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - folder.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(folder)
