"""Keeps indexes on disk, so that a process maps one in a moment instead of reading every pair."""

import json
import logging
import mmap
import os
import tempfile
from pathlib import Path

import numpy as np
from django.conf import settings

from annotation.memory import postings
from annotation.memory.index import Index, Position
from annotation.models import Pair, Revision

logger = logging.getLogger(__name__)


def path(language_pair_id: int) -> Path:
    return Path(settings.HOME, "memory", f"{language_pair_id}.index")


def load(language_pair_id: int) -> Index | None:
    """None if there is no file, or it is damaged, or it was made from another database."""
    try:
        with path(language_pair_id).open("rb") as file:
            pair, revision, corpora, count, seal = json.loads(line := file.readline())
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        stored = np.frombuffer(mapped, np.uint64, count, offset=len(line))
    except (OSError, TypeError, ValueError):
        return None
    position = Position(pair, revision, frozenset(corpora))
    return Index(language_pair_id, position, position, stored) if seal == _seal(position) else None


def save(index: Index) -> Index:
    """Returns the same index, with nothing recent in it. One that cannot be written stays in memory."""
    position, whole = index.position, postings.extended(index.stored, index.recent)
    head = json.dumps(
        [position.pair, position.revision, sorted(position.corpora), len(whole), _seal(position)]
    )
    try:
        _write(path(index.language_pair_id), head + " " * (-(len(head) + 1) % whole.itemsize) + "\n", whole)
    except OSError as error:
        logger.warning("The translation memory's index could not be stored: %s", error)
    else:
        if loaded := load(index.language_pair_id):
            return loaded
    return Index(index.language_pair_id, position, position, whole)


def _write(target: Path, head: str, whole: postings.Postings) -> None:
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        with Path(folder, target.name).open("wb") as file:
            file.write(head.encode())
            file.write(whole.data)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(target)


def _seal(position: Position) -> str:
    """A restored backup gives these ids to other rows."""
    pair = Pair.objects.filter(pk=position.pair).values_list("digest", flat=True).first()
    revision = Revision.objects.filter(pk=position.revision).values_list("created_at", flat=True).first()
    return f"{postings.FORMAT} {pair} {revision}"
