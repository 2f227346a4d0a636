"""The editor's socket also carries where each person is."""

import asyncio
import json
import logging
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from annotation.live.consumer import FeedConsumer
from annotation.live.poller import poller
from annotation.models import User
from annotation.services import presence

RENEW_SECONDS = presence.LAPSE_SECONDS / 3
SHORTEST_STAY_SECONDS = 0.1
MAX_MESSAGE_LENGTH = 100

logger = logging.getLogger(__name__)
# One thread keeps the order, so that a page's last move cannot land after its leaving.
files = ThreadPoolExecutor(1, "presence")


@dataclass
class Room:
    pk: int

    @staticmethod
    def fingerprints(pks: Collection[int]) -> Iterable[tuple[Any, ...]]:
        return [(pk, presence.people(pk)) for pk in pks]


class EditorConsumer(FeedConsumer):
    unit_id = 0
    stirred: asyncio.Event | None = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """The one thing that a page may say is `{"at": UNIT}`."""
        try:
            unit_id = json.loads((text_data or "")[:MAX_MESSAGE_LENGTH])["at"]
        except (ValueError, TypeError, KeyError):
            unit_id = None
        if type(unit_id) is not int or not 0 < unit_id < 10**presence.UNIT_DIGITS:
            await self.close()
            return
        self.unit_id = unit_id
        if self.stirred:
            self.stirred.set()

    async def accompany(self, user: User) -> None:
        seat = presence.Seat(self.feed.pk, user)
        try:
            with poller.watching(Room(self.feed.pk)) as self.stirred:
                await self._send_others(seat, user, self.stirred)
        except OSError as error:
            logger.warning("Presence stopped for one page: %s", error)
        finally:
            files.submit(seat.leave)

    async def _send_others(self, seat: presence.Seat, user: User, stirred: asyncio.Event) -> None:
        run, sent = asyncio.get_running_loop().run_in_executor, None
        while True:
            stirred.clear()
            await run(files, seat.take, self.unit_id)
            others = [
                each for each in await run(files, presence.people, self.feed.pk) if each.user != user.pk
            ]
            if others != sent:
                await self.send_json({"people": [asdict(each) for each in others]})
                sent = others
            await asyncio.sleep(SHORTEST_STAY_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(RENEW_SECONDS):
                    await stirred.wait()
