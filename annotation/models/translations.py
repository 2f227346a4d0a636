from django.db import models
from django.urls import reverse

from annotation.models.jobs import Job
from annotation.models.lectures import Lecture, Segment, Transcript
from annotation.models.people import User
from annotation.models.pools import LanguagePair
from annotation.models.registry import ModelVersion
from mtengine import languages


class State(models.IntegerChoices):
    """Ordered, so that "at least translated" is a comparison."""

    UNTOUCHED = 0, "untouched"
    EDITING = 10, "editing"
    TRANSLATED = 20, "translated"


class Translation(models.Model):
    """One lecture in one language."""

    lecture = models.ForeignKey(Lecture, models.CASCADE, related_name="translations")
    transcript = models.ForeignKey(Transcript, models.RESTRICT, related_name="+")
    language_pair = models.ForeignKey(LanguagePair, models.PROTECT, related_name="translations")
    prefill = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="translations")
    counter = models.PositiveBigIntegerField(default=0, help_text="Orders the changes to its units.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lecture", "language_pair"], name="one_translation")]

    def __str__(self) -> str:
        return f"{self.lecture} ({languages.name(self.language_pair.target)})"

    def get_absolute_url(self) -> str:
        return reverse("editor", args=[self.pk])


class Unit(models.Model):
    """One segment in one language."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="units", db_index=False)
    segment = models.ForeignKey(Segment, models.RESTRICT, related_name="units")
    position = models.PositiveIntegerField()
    state = models.PositiveSmallIntegerField(choices=State, default=State.UNTOUCHED)
    version = models.PositiveIntegerField(default=0, help_text="Changes with the text or the state.")
    changed = models.PositiveBigIntegerField(
        default=0, help_text="The translation's counter at its last change."
    )
    text = models.TextField(blank=True)

    draft = models.TextField(blank=True, help_text="The newest draft.")
    draft_model = models.ForeignKey(ModelVersion, models.PROTECT, null=True, blank=True, related_name="+")
    draft_flag = models.CharField(max_length=30, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["translation", "position"], name="one_unit_a_position")
        ]

    def __str__(self) -> str:
        return f"Segment {self.position + 1} of {self.translation}"

    def get_absolute_url(self) -> str:
        return f"{reverse('editor', args=[self.translation_id])}#unit-{self.pk}"

    @property
    def is_confirmed(self) -> bool:
        return self.state >= State.TRANSLATED

    @property
    def working_text(self) -> str:
        """What the editor shows: the person's text once there is any, else the draft."""
        return self.draft if self.state == State.UNTOUCHED else self.text


class Revision(models.Model):
    """One save. Append-only."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(User, models.PROTECT, related_name="revisions")
    text = models.TextField(blank=True)
    state = models.PositiveSmallIntegerField(choices=State)
    version = models.PositiveIntegerField(
        null=True, blank=True, help_text="The unit's version after this save. Empty if the save was stale."
    )
    draft = models.TextField(blank=True, help_text="The draft that the author started from.")
    draft_model = models.ForeignKey(ModelVersion, models.PROTECT, null=True, blank=True, related_name="+")
    editing_ms = models.PositiveIntegerField(default=0)
    request_id = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Revision {self.pk}"

    @property
    def is_stale(self) -> bool:
        return self.version is None
