from django.db import models

from annotation.models.people import User
from annotation.models.translations import Translation, Unit


class Review(models.Model):
    """A reviewer's verdict on one version of a unit. Append-only."""

    class Verdict(models.TextChoices):
        APPROVED = "approved"
        RETURNED = "returned"

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="reviews")
    version = models.PositiveIntegerField(help_text="Of the revision that the verdict made.")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=10, choices=Verdict)
    submitted = models.TextField(help_text="The translator's text.")
    text = models.TextField(help_text="As the reviewer left it.")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Review {self.pk}"


class Thread(models.Model):
    """It stays on the unit where it began, and is shown on the one that has taken that unit's place."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="threads")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="threads")
    resolved_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    changed = models.PositiveBigIntegerField(
        default=0, help_text="The translation's counter at its last change."
    )

    def __str__(self) -> str:
        return f"Thread {self.pk}"


class Comment(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    request_id = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Comment {self.pk}"
