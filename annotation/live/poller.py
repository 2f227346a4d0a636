"""One poll of the database for all of a process's sockets, so that no message broker is needed."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from channels.db import database_sync_to_async
from django.db import DatabaseError

POLL_SECONDS = 0.2


class Watched(Protocol):
    pk: int

    @staticmethod
    def fingerprints(pks: Collection[int]) -> Iterable[tuple[Any, ...]]: ...


Key = tuple[type[Watched], int]
logger = logging.getLogger(__name__)


class Poller:
    def __init__(self) -> None:
        self._watchers: dict[asyncio.Event, Key] = {}
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def watching(self, feed: Watched) -> Iterator[asyncio.Event]:
        """An event that is set whenever `feed` may have news."""
        changed = asyncio.Event()
        self._watchers[changed] = (type(feed), feed.pk)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._poll())
        try:
            yield changed
        finally:
            del self._watchers[changed]

    async def _poll(self) -> None:
        seen: dict[Key, Any] = {}
        read = database_sync_to_async(_fingerprints, thread_sensitive=False)
        while self._watchers:
            try:
                before, seen = seen, await read(set(self._watchers.values()))
            except DatabaseError:
                logger.exception("Could not poll for changes")
            else:
                for changed, key in self._watchers.items():
                    if seen.get(key) != before.get(key):
                        changed.set()
            await asyncio.sleep(POLL_SECONDS)


def _fingerprints(keys: set[Key]) -> dict[Key, Any]:
    by_kind = defaultdict(list)
    for kind, pk in keys:
        by_kind[kind].append(pk)
    return {(kind, row[0]): row for kind, pks in by_kind.items() for row in kind.fingerprints(pks)}


poller = Poller()
