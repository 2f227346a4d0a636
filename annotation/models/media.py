from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from annotation.models.lectures import Lecture

MAX_ADDRESS_LENGTH = 2000
YOUTUBE_PLAYER = "https://www.youtube-nocookie.com"


class Media(models.Model):
    """A lecture's video or audio. Another takes a new row, so an address never serves two files."""

    class Kind(models.TextChoices):
        UPLOAD = "upload"
        URL = "url", "URL"
        YOUTUBE = "youtube", "YouTube"

    lecture = models.OneToOneField(Lecture, models.CASCADE, related_name="media")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=MAX_ADDRESS_LENGTH, help_text="The file's own name, or a link to it.")
    location = models.CharField(
        max_length=MAX_ADDRESS_LENGTH, help_text="A file in the media folder, a URL, or a YouTube video's id."
    )
    content_type = models.CharField(max_length=30, blank=True)
    size = models.PositiveBigIntegerField(default=0, help_text="Of an upload, in bytes.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "media"

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def root() -> Path:
        return settings.HOME / "media"

    @property
    def path(self) -> Path:
        return self.root() / self.location

    @property
    def address(self) -> str:
        """What the player loads."""
        if self.kind == self.Kind.UPLOAD:
            return reverse("media-file", args=[self.pk])
        return f"{YOUTUBE_PLAYER}/embed/{self.location}" if self.kind == self.Kind.YOUTUBE else self.location


@receiver(post_delete, sender=Media)
def _delete_file(instance: Media, **_: Any) -> None:
    """A signal, since deleting a lecture or a course never calls `delete` on its media."""
    if instance.kind == Media.Kind.UPLOAD:
        transaction.on_commit(partial(instance.path.unlink, missing_ok=True))
