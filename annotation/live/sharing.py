"""Lets the sockets of one lecture, which all wake at once, do their work once."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.utils.translation import get_language

Result = TypeVar("Result")


class Shared:
    """The latest result of each kind. It lasts as long as a feed holds it."""

    _open: WeakValueDictionary[int, "Shared"] = WeakValueDictionary()

    def __init__(self) -> None:
        self._lock = Lock()
        self._latest: dict[Hashable, tuple[Hashable, Any]] = {}

    @classmethod
    def of(cls, translation_id: int) -> "Shared":
        return cls._open.setdefault(translation_id, cls())

    def get(self, kind: Hashable, key: Hashable, compute: Callable[[], Result]) -> Result:
        """`key` holds all that the result depends on, but for the reader's language."""
        kind = (kind, get_language())
        with self._lock:
            if kind not in self._latest or self._latest[kind][0] != key:
                self._latest[kind] = (key, compute())
            result: Result = self._latest[kind][1]
            return result
