"""The right to run a job, which one process holds at a time."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone

from annotation.jobs import queue
from annotation.models import Job

LEASE = timedelta(seconds=45)
RENEW_SECONDS = 5

logger = logging.getLogger(__name__)


class LeaseLostError(Exception):
    """The job was cancelled or given to someone else. This attempt must stop and commit nothing."""


class Lease:
    def __init__(self, job: Job) -> None:
        self.job = job

    @classmethod
    @transaction.atomic
    def claim(cls, job_id: int) -> "Lease | None":
        waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
        taken: dict[str, Any] = {
            "attempt": F("attempt") + 1,
            "holder": queue.this_process(),
            "due_at": timezone.now() + LEASE,
        }
        if not queue.move(waiting, Job.State.RUNNING, "", **taken):
            return None
        return cls(Job.objects.select_related("language_pair").get(pk=job_id))

    def is_held(self) -> bool:
        return queue.attempt_of(self.job).exists()

    def report(self, **progress: Any) -> None:
        if not queue.change(queue.attempt_of(self.job), **progress):
            raise LeaseLostError

    @contextmanager
    def committing(self, **progress: Any) -> Iterator[None]:
        """A transaction that only opens while this attempt holds the job."""
        with transaction.atomic():
            self.report(**progress)
            yield

    def finish(self, message: str = "") -> None:
        queue.move(queue.attempt_of(self.job), Job.State.DONE, message)

    def release(self) -> None:
        """Give the job back unharmed, as this process is being stopped."""
        queue.move(queue.attempt_of(self.job), Job.State.QUEUED, "", due_at=timezone.now())

    @contextmanager
    def renewed(self) -> Iterator[None]:
        ended = threading.Event()
        renewer = threading.Thread(target=self._renew_until, args=[ended], daemon=True)
        renewer.start()
        try:
            yield
        finally:
            ended.set()

    def _renew_until(self, ended: threading.Event) -> None:
        while not ended.wait(RENEW_SECONDS):
            try:
                queue.attempt_of(self.job).update(due_at=timezone.now() + LEASE)
            except DatabaseError:
                logger.exception("Could not renew the lease of %s", self.job)
        connection.close()
