"""Reads a pasted link. Nothing here, or anywhere on the server, fetches it."""

import re
from pathlib import PurePosixPath
from urllib.parse import SplitResult, parse_qs, urlsplit

from django.utils.translation import gettext as _

from annotation.models import Media
from annotation.models.media import MAX_ADDRESS_LENGTH
from annotation.services.media import containers
from mtengine.errors import InputError

# Only what a Content-Security-Policy can name: anything else could add to the policy.
HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")
YOUTUBE_HOST = re.compile(r"([a-z]+\.)?(youtube\.com|youtube-nocookie\.com|youtu\.be)")
YOUTUBE_PATH = re.compile(r"/(?:embed|shorts|live|v|e|watch)/([^/]+)/?")
YOUTUBE_ID = re.compile(r"(?!videoseries|live_stream)[A-Za-z0-9_-]{11}")
PAGE_HOST = re.compile(r"(www\.)?(vimeo|dailymotion)\.com|(drive|docs)\.google\.com")
PAGES = {".html", ".htm", ".svg"}
UNPLAYABLE = {".avi", ".wmv", ".wma", ".flv", ".mpg", ".mpeg", ".ts", ".m3u8", ".mpd"}


def read(address: str) -> Media:
    """Unsaved."""
    url = _parse(address.strip())
    host, suffix = url.hostname or "", PurePosixPath(url.path).suffix.lower()
    if YOUTUBE_HOST.fullmatch(host):
        video = _youtube_id(url)
        return Media(kind=Media.Kind.YOUTUBE, location=video, name=f"https://youtu.be/{video}")
    if suffix in PAGES or PAGE_HOST.fullmatch(host):
        raise InputError(_("That link is to a page. Give the address of the video or audio file itself."))
    if suffix in UNPLAYABLE:
        raise containers.unplayable(suffix[1:].upper())
    return Media(kind=Media.Kind.URL, location=url.geturl(), name=url.geturl())


def _parse(address: str) -> SplitResult:
    if YOUTUBE_HOST.fullmatch(address.partition("/")[0].lower()):
        address = f"https://{address}"
    not_a_link = InputError(_("Give a whole link that starts with https:// or http://, and names a host."))
    try:
        url = urlsplit(address.replace(" ", "%20"))
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise not_a_link from None
    if url.scheme not in ("http", "https") or not HOST.fullmatch(host) or re.search(r"[\0-\x1f]", address):
        raise not_a_link
    if url.username is not None:
        raise InputError(_("Browsers do not play a link with a name or password in it. Upload the file."))
    url = url._replace(netloc=f"{host}:{port}" if port else host, fragment="")
    if len(url.geturl()) > MAX_ADDRESS_LENGTH:
        raise InputError(_("A link can have up to %(most)s characters.") % {"most": MAX_ADDRESS_LENGTH})
    return url


def _youtube_id(url: SplitResult) -> str:
    if url.hostname in ("youtu.be", "www.youtu.be"):
        video = url.path.strip("/").partition("&")[0]
    elif found := YOUTUBE_PATH.fullmatch(url.path):
        video = found[1]
    else:
        video = parse_qs(url.query).get("v", [""])[0]
    if not YOUTUBE_ID.fullmatch(video):
        raise InputError(
            _("That YouTube link names no video. Open the video, and copy the link under Share.")
        )
    return video
