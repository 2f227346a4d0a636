from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.models.jobs import Job
from annotation.models.people import User
from annotation.models.pools import LanguagePair


class Snapshot(models.Model):
    """All the text that one run was given, frozen in a file that is named by its hash."""

    digest = models.CharField(max_length=64, unique=True)
    counts = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest[:12]

    @property
    def path(self) -> Path:
        return settings.HOME / "snapshots" / f"{self.digest}.json.gz"


class ModelVersion(models.Model):
    class Verdict(models.TextChoices):
        BASE = "base", _("Starting model")
        PROMOTE = "promote", _("Passed the gate")
        REJECT = "reject", _("Refused by the gate")
        UNDECIDED = "undecided", _("Too little evidence")

    language_pair = models.ForeignKey(LanguagePair, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    name = models.TextField(help_text="A starting model's hub name or folder, or a trained one's recipe.")
    folder = models.CharField(
        max_length=100, blank=True, help_text="Under models/ in the home folder, until pruned."
    )
    verdict = models.CharField(max_length=20, choices=Verdict)
    reason = models.TextField(blank=True)
    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="children")
    rival = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="What the gate compared it with.",
    )
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, null=True, blank=True, related_name="versions")
    job = models.OneToOneField(Job, models.SET_NULL, null=True, blank=True, related_name="version")
    report = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["language_pair", "number"], name="one_version_a_number")
        ]

    def __str__(self) -> str:
        return f"v{self.number} ({self.name})"

    @staticmethod
    def root() -> Path:
        return settings.HOME / "models"

    @property
    def is_base(self) -> bool:
        return self.verdict == self.Verdict.BASE

    @property
    def has_weights(self) -> bool:
        return self.is_base or bool(self.folder)

    @property
    def location(self) -> str:
        """What the engine loads."""
        return self.name if self.is_base else str(self.root() / self.folder)


class Deployment(models.Model):
    """The serving model changed."""

    class Action(models.TextChoices):
        START = "start", _("Started with")
        PROMOTE = "promote", _("Promoted")
        ROLL_BACK = "rollback", _("Rolled back to")

    version = models.ForeignKey(ModelVersion, models.PROTECT, related_name="deployments")
    previous = models.ForeignKey(ModelVersion, models.PROTECT, null=True, blank=True, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.version}"
