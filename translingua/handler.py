"""Runs pages and the API on threads that last."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http.response import HttpResponseBase

THREADS = 32


class PooledHandler(ASGIHandler):
    """Django's own starts a thread and opens the database for each request, and hops at each middleware.

    That is most of a save's time. Bodies are still read and sent without holding a thread.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, "request")
        # SQLite has one writer. Saves that took turns on several threads would fight for the interpreter.
        self._saves = ThreadPoolExecutor(1, "save")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), closing(await self.read_body(receive)) as body:
            threads = self._saves if scope["method"] == "PATCH" else self._threads
            response = await asyncio.wrap_future(threads.submit(self._respond, scope, body))
            if response.streaming:
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        if not response.streaming:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until it ends, or the reader leaves, as a player does at each seek."""
        sending, leaving = (
            asyncio.create_task(self.send_response(response, send)),
            asyncio.create_task(receive()),
        )
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            leaving.cancel()
            try:
                with suppress(asyncio.CancelledError):
                    await sending
            finally:
                await asyncio.wrap_future(self._threads.submit(response.close))
