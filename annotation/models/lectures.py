"""A lecture's source text. Transcripts, cues and segments never change once stored."""

from django.db import models

from annotation.models.courses import Course
from mtengine import cues as plain


class Lecture(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="lectures")
    title = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Transcript(models.Model):
    """One uploaded file."""

    lecture = models.ForeignKey(Lecture, models.CASCADE, related_name="transcripts")
    file_name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64, db_index=True)
    format = models.CharField(max_length=20)
    extras = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.file_name

    def to_plain(self) -> plain.Transcript:
        rows = self.cues.order_by("position").values_list("text", "start_ms", "end_ms", "extras")
        return plain.Transcript(self.format, tuple(plain.Cue(*row) for row in rows), self.extras)


class TimedText(models.Model):
    position = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    start_ms = models.PositiveBigIntegerField(null=True, blank=True)
    end_ms = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["transcript", "position"], name="one_%(class)s_a_position")
        ]

    def __str__(self) -> str:
        return self.text


class Cue(TimedText):
    transcript = models.ForeignKey(Transcript, models.CASCADE, related_name="cues", db_index=False)
    extras = models.JSONField(default=dict, blank=True)


class Segment(TimedText):
    """A sentence or a sound cue."""

    transcript = models.ForeignKey(Transcript, models.CASCADE, related_name="segments", db_index=False)
    spans = models.JSONField(help_text="For each cue that it came from: [cue, first character, end].")
    is_sound = models.BooleanField(default=False)

    def to_plain(self) -> plain.Segment:
        spans = tuple(plain.Span(*span) for span in self.spans)
        return plain.Segment(self.text, self.start_ms, self.end_ms, spans, self.is_sound)
