"""Many files at once: the members of a ZIP, in the order that a person would put them in."""

import re
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from mtengine.errors import InputError
from mtengine.formats import zips
from mtengine.formats.limits import (
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    MAX_ZIP_MEMBERS,
    MEGABYTE,
    check_count,
)

LITTER = re.compile(
    r"(?:^|/)(?:__MACOSX/|\._|~\$|\.~lock\.|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE
)
EXTENSION = re.compile(r"\.[a-z][a-z\d]{1,4}$")
NUMBER = re.compile(r"(\d{1,18})")


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts `week2` before `week10`, and `week2.srt` before `week2.1.srt`."""
    parts = NUMBER.split(EXTENSION.sub("", name.casefold()))
    return [*(int(part) if index % 2 else part for index, part in enumerate(parts)), -1, name]


def unpack(data: bytes, name: str) -> Iterator[tuple[str, bytes | InputError]]:
    """Each file in a plain ZIP with its path there, or else the file itself.

    A member that cannot be unpacked comes as its error, so that it does not stop the others.
    """
    if zips.kind_of(data) != "zip":
        yield name, data
        return
    with zips.open_zip(data, name) as archive:
        for member in _members(archive, name):
            yield _path(member), _content(archive, member)


def _members(archive: ZipFile, name: str) -> list[ZipInfo]:
    files = (member for member in archive.infolist() if not member.filename.endswith(("/", "\\")))
    members = [member for member in files if not LITTER.search(_path(member))]
    if not members:
        raise InputError(f"{name}: the ZIP holds no files.")
    check_count(len(members), MAX_ZIP_MEMBERS, "files", name)
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name}: the ZIP unpacks to more than the limit of {MAX_UNPACKED_BYTES / MEGABYTE:g} MB. "
            "Take out any videos, or split it."
        )
    return sorted(members, key=lambda member: natural_order(_path(member)))


def _path(member: ZipInfo) -> str:
    return "/".join(part for part in re.split(r"[/\\]", member.filename) if part not in ("", ".", ".."))


def _content(archive: ZipFile, member: ZipInfo) -> bytes | InputError:
    try:
        return zips.read_member(archive, member, MAX_UPLOAD_BYTES, _path(member))
    except InputError as error:
        return error
