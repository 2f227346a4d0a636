"""Static files for slow networks: compressed, joined, and cached for good under a version in their URL."""

import gzip
import hashlib
import mimetypes
import posixpath
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.http.response import HttpResponseBase

from translingua.compression import View

FOR_GOOD = "public, max-age=31536000, immutable"
VERSIONED = re.compile(r"(?:(?P<version>[0-9a-f]{10})/)?(?P<name>.*)", re.DOTALL)
IMPORT = re.compile(rb'@import "([^"]+)";')
RELATIVE_URL = re.compile(rb'url\("(?![a-z]+:|[/#])')
# The system's own table may call a script `text/plain`, which browsers refuse to run.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".woff2": "font/woff2"}


@dataclass
class Asset:
    content: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Assets:
    """All are read at once, so that a version means the same bytes even while an upgrade replaces them."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = {name: Asset(_joined(name, files), _media_type(name)) for name in sorted(files)}
        digest = hashlib.sha256()
        for name, asset in self.files.items():
            digest.update(name.encode() + asset.content)
        self.version = digest.hexdigest()[:10]


def _media_type(name: str) -> str:
    known = MEDIA_TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
    return known + "; charset=utf-8" * known.startswith("text/")


def _joined(name: str, files: dict[str, bytes]) -> bytes:
    """A stylesheet with those that it imports in place, as each would cost a round trip."""

    def imported(match: re.Match[bytes]) -> bytes:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[1].decode()))
        folder = posixpath.join(posixpath.dirname(match[1]), b"")
        return RELATIVE_URL.sub(b'url("' + folder, _joined(other, files))

    return IMPORT.sub(imported, files[name]) if name.endswith(".css") else files[name]


@cache
def current() -> Assets:
    found = [each for finder in finders.get_finders() for each in finder.list([".*"])]
    return Assets({Path(name).as_posix(): Path(place.path(name)).read_bytes() for name, place in found[::-1]})


class VersionedStorage(StaticFilesStorage):
    """The version is a folder, so that relative imports and fonts carry it too."""

    def url(self, name: str | None) -> str:
        return f"{settings.STATIC_URL}{current().version}/{name}"


def serve(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(settings.STATIC_URL):
            return _file(request)
        if settings.DEBUG:
            current.cache_clear()
        return get_response(request)

    return respond


def _file(request: HttpRequest) -> HttpResponse:
    asked = VERSIONED.fullmatch(request.path.removeprefix(settings.STATIC_URL))
    if not asked or not (asset := current().files.get(asked["name"])):
        return HttpResponseNotFound("There is no such file.", content_type="text/plain")
    # A page from before an upgrade still gets its fonts, but must not keep them under the old version.
    headers = {"Cache-Control": FOR_GOOD if asked["version"] == current().version else "no-cache"}
    content = asset.content
    if asset.media_type.startswith(("text/", "image/svg")):
        headers["Vary"] = "Accept-Encoding"
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            content, headers["Content-Encoding"] = asset.compressed, "gzip"
    return HttpResponse(content, asset.media_type, headers=headers | {"Content-Length": str(len(content))})
