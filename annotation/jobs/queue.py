"""Adding, cancelling and recovering jobs.

A job is added in the transaction that needs it, so no crash can fall between the two.
"""

import os
import socket
from datetime import timedelta
from typing import Any

import psutil
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from annotation.models import Job, LanguagePair

MAX_FAILURES = 3
RETRY_PAUSE = timedelta(seconds=1)


def join_or_add(kind: Job.Kind, language_pair: LanguagePair, **options: str) -> Job:
    """A job of this kind that has not started, and so will see what the caller's transaction writes."""
    waiting = language_pair.jobs.select_for_update().filter(
        kind=kind, state=Job.State.QUEUED, options=options
    )
    return waiting.first() or language_pair.jobs.create(kind=kind, options=options)


def change(jobs: QuerySet[Job], **fields: Any) -> bool:
    return jobs.update(changed_at=timezone.now(), **fields) > 0


def move(jobs: QuerySet[Job], state: Job.State, message: str, detail: str = "", **fields: Any) -> bool:
    """Change state, and say so in the log."""
    line = f"{timezone.now():%Y-%m-%d %H:%M:%S} {state}. {message}\n{detail}".rstrip() + "\n"
    log = Concat(F("log"), Value(line), output_field=TextField())
    return change(jobs, state=state, message=message, log=log, done=0, total=0, seconds_left=None, **fields)


def cancel(job: Job, message: str) -> bool:
    """Whoever runs it finds its lease gone and stops."""
    return move(Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE), Job.State.CANCELLED, message)


def attempt_of(job: Job) -> QuerySet[Job]:
    """The job's row, for as long as this attempt is the one that runs."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempt=job.attempt)


def retry_or_fail(attempt: QuerySet[Job], cause: str, detail: str = "") -> None:
    failures = F("failures") + 1
    last = attempt.filter(failures__gte=MAX_FAILURES - 1)
    if not move(
        last, Job.State.FAILED, f"{cause} Gave up after {MAX_FAILURES} attempts.", detail, failures=failures
    ):
        again = timezone.now() + RETRY_PAUSE
        move(attempt, Job.State.QUEUED, f"{cause} Trying again.", detail, failures=failures, due_at=again)


def reap() -> None:
    """Requeue the jobs whose process died or stopped renewing its lease."""
    for job in Job.objects.filter(state=Job.State.RUNNING).only("attempt", "holder", "due_at"):
        if job.due_at < timezone.now() or _has_died(job.holder):
            retry_or_fail(attempt_of(job).filter(due_at=job.due_at), "The process that ran it stopped.")


def this_process() -> dict[str, Any]:
    return {"host": socket.gethostname(), "pid": os.getpid()}


def _has_died(holder: dict[str, Any]) -> bool:
    """Known at once on this host. Elsewhere, the lease has to run out."""
    try:
        return (
            holder["host"] == socket.gethostname()
            and psutil.Process(holder["pid"]).status() == psutil.STATUS_ZOMBIE
        )
    except psutil.NoSuchProcess:
        return True
