"""Serves a large file in ranges, as RFC 9110 describes."""

import asyncio
import re
from collections.abc import AsyncIterator
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.http import http_date

BLOCK_BYTES = 256 * 1024
ONE_RANGE = re.compile(r"bytes=([0-9]{,100})-([0-9]{,100})", re.IGNORECASE)


def serve(request: HttpRequest, path: Path, content_type: str) -> HttpResponseBase:
    try:
        stat = path.stat()
    except FileNotFoundError:
        raise Http404 from None
    size, modified = stat.st_size, int(stat.st_mtime)
    tag, date = f'"{stat.st_mtime_ns:x}-{size:x}"', http_date(modified)
    is_same_file = request.headers.get("If-Range", tag) in (tag, date)
    asked = request.headers.get("Range", "") if is_same_file and request.method == "GET" else ""
    response = get_conditional_response(request, tag, modified) or _content(
        request, path, content_type, size, _wanted(asked, size)
    )
    response["ETag"], response["Last-Modified"], response["Accept-Ranges"] = tag, date, "bytes"
    return response


def _wanted(header: str, size: int) -> range | None:
    """Empty if the file has none of it. `None` for several ranges or nonsense, which get the whole file."""
    found = ONE_RANGE.fullmatch(header.strip())
    first, last = found.groups() if found else ("", "")
    if not first:
        return range(max(size - int(last), 0), size) if last else None
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, size) if last else size)


def _content(
    request: HttpRequest, path: Path, content_type: str, size: int, wanted: range | None
) -> HttpResponseBase:
    if wanted is not None and not wanted:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    sent = wanted or range(size)
    blocks = _blocks(path, range(0) if request.method == "HEAD" else sent)
    response = StreamingHttpResponse(blocks, content_type=content_type, status=206 if wanted else 200)
    response["Content-Length"] = len(sent)
    if wanted:
        response["Content-Range"] = f"bytes {sent.start}-{sent.stop - 1}/{size}"
    return response


async def _blocks(path: Path, sent: range) -> AsyncIterator[bytes]:
    """Asynchronous, since under ASGI Django reads any other iterator into memory before it sends a byte."""
    with await asyncio.to_thread(path.open, "rb") as file:
        file.seek(sent.start)
        for start in sent[::BLOCK_BYTES]:
            yield await asyncio.to_thread(file.read, min(BLOCK_BYTES, sent.stop - start))
