"""Sends a feed down a socket. Nothing is saved over a socket: saves go over HTTP."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import HttpRequest
from django.utils import translation

from annotation.live.feeds import REREAD_SECONDS, Feed
from annotation.live.poller import poller
from annotation.models import User
from annotation.sign_in import SessionStore

logger = logging.getLogger(__name__)


class FeedConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    sender: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        arguments = dict(self.scope["url_route"]["kwargs"])
        self.feed: Feed = arguments.pop("feed")(**arguments)
        if self._is_from_this_site():
            self.sender = asyncio.create_task(self._send_changes())
        else:
            await self.close()

    async def disconnect(self, code: int) -> None:
        if self.sender:
            self.sender.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close()

    async def accompany(self, user: User) -> None:
        """Runs beside the feed, for as long as `user` may read it."""

    def _is_from_this_site(self) -> bool:
        """Channels' own validator ignores ports, and cookies are shared between them."""
        headers: dict[bytes, str] = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        return urlsplit(headers.get(b"origin", "")).netloc == headers.get(b"host")

    async def _send_changes(self) -> None:
        read = database_sync_to_async(self._read, thread_sensitive=False)
        companion = None
        try:
            with poller.watching(self.feed) as changed:
                user, message = await read()
                await self.accept()
                companion = asyncio.create_task(self.accompany(user))
                while True:
                    if message:
                        await self.send_json(message)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(changed.wait(), REREAD_SECONDS)
                    changed.clear()
                    _, message = await read()
        except (PermissionDenied, ObjectDoesNotExist):
            await self.close()
        except OSError:
            pass  # The reader left in the middle of a message.
        except Exception:
            logger.exception("A live feed failed")
            await self.close()
        finally:
            if companion:
                companion.cancel()

    def _read(self) -> tuple[User, dict[str, Any]]:
        # The session is read afresh, so that signing out or a new password ends the socket too.
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user = get_user(request)
        if not isinstance(user, User):
            raise PermissionDenied
        request.META["HTTP_ACCEPT_LANGUAGE"] = (
            dict(self.scope["headers"]).get(b"accept-language", b"").decode("latin-1")
        )
        with translation.override(translation.get_language_from_request(request)):
            return user, self.feed.read(user)
