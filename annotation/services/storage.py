"""Files under the home folder. Each is whole and on disk before a row points to it."""

import os
import shutil
from pathlib import Path

from django.conf import settings
from django.db import transaction

from annotation.models import Job, LanguagePair, ModelVersion

UNSERVED_VERSIONS_KEPT = 2


def workspace(job: Job) -> Path:
    """Where this attempt trains."""
    return _scratch() / _folder_name(job)


def keep_model(job: Job) -> str:
    """Move the attempt's finished model among the others, and return its folder's name."""
    for path in [*workspace(job).rglob("*"), workspace(job)]:
        _sync(path)
    move(workspace(job), ModelVersion.root() / _folder_name(job))
    return _folder_name(job)


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    _sync(partial)
    move(partial, path)


@transaction.atomic
def prune(language_pair: LanguagePair) -> None:
    """Versions that never served keep their scores, and all but the newest lose their weights."""
    unserved = language_pair.versions.filter(deployments=None).exclude(folder="").order_by("-number")
    ModelVersion.objects.filter(
        pk__in=list(unserved.values_list("pk", flat=True)[UNSERVED_VERSIONS_KEPT:])
    ).update(folder="")


def sweep() -> None:
    """Delete the folders that no running attempt and no version owns."""
    # In this order, a folder whose run commits meanwhile is seen in one list or the other.
    folders = [*_scratch().glob("run-*"), *ModelVersion.root().glob("run-*")]
    owned = {
        _folder_name(job) for job in Job.objects.filter(state=Job.State.RUNNING).only("attempt", "created_at")
    }
    owned |= set(ModelVersion.objects.values_list("folder", flat=True))
    for folder in folders:
        if folder.name not in owned and _was_made_for_this_database(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _was_made_for_this_database(folder: Path) -> bool:
    """A database that was moved away, or put back from an older copy, must not cost anyone their models."""
    job_id = folder.name.split("-")[1]
    job = Job.objects.filter(pk=job_id).only("created_at").first() if job_id.isdecimal() else None
    return job is not None and folder.name.startswith(_folder_prefix(job))


def _scratch() -> Path:
    return settings.HOME / "scratch"


def _folder_prefix(job: Job) -> str:
    return f"run-{job.pk}-{job.created_at:%Y%m%d%H%M%S}-"


def _folder_name(job: Job) -> str:
    return f"{_folder_prefix(job)}{job.attempt}"


def move(path: Path, destination: Path) -> None:
    destination.parent.mkdir(exist_ok=True)
    path.replace(destination)
    _sync(destination.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
