"""A lecture's source text. Transcripts, cues and segments never change once stored."""

from django.db import models
from django.urls import reverse

from annotation.models.courses import Course
from annotation.models.people import User
from mtengine import cues as plain
from mtengine.alignment.recutting import Part


class Lecture(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="lectures")
    title = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lecture", args=[self.pk])

    def current_transcript(self) -> "Transcript":
        return self.transcripts.latest("pk")


class WithoutContent(models.Manager["Transcript"]):
    def get_queryset(self) -> models.QuerySet["Transcript"]:
        return super().get_queryset().defer("content")


class Transcript(models.Model):
    """One version of a lecture, and the file that made it: a transcript, or subtitles that gave it times."""

    lecture = models.ForeignKey(Lecture, models.CASCADE, related_name="transcripts")
    file_name = models.CharField(max_length=255)
    digest = models.CharField(
        max_length=32, help_text="Of the cues, so that a file saved anew is recognised."
    )
    format = models.CharField(max_length=20)
    extras = models.JSONField(default=dict, blank=True)
    uploader = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    content = models.BinaryField()

    objects = WithoutContent()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return self.file_name

    def to_plain(self) -> plain.Transcript:
        rows = self.cues.order_by("position").values_list("text", "start_ms", "end_ms", "extras")
        return plain.Transcript(self.format, tuple(plain.Cue(*row) for row in rows), self.extras)

    def current_segments(self) -> models.QuerySet["Segment"]:
        return self.segments.filter(is_listed=True).order_by("position")

    def plain_segments(self) -> list[plain.Segment]:
        return [Segment.plain_from(*row) for row in self.current_segments().values_list(*Segment.PLAIN)]


class TimedText(models.Model):
    position = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    start_ms = models.PositiveBigIntegerField(null=True, blank=True)
    end_ms = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text


class Cue(TimedText):
    transcript = models.ForeignKey(Transcript, models.CASCADE, related_name="cues", db_index=False)
    extras = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["transcript", "position"], name="one_cue_a_position")]


class Segment(TimedText):
    """A sentence or a sound cue. Fixing a word, a split or a join puts other segments in its place."""

    PLAIN = ("text", "start_ms", "end_ms", "spans", "is_sound")

    transcript = models.ForeignKey(Transcript, models.CASCADE, related_name="segments")
    spans = models.JSONField(help_text="For each cue that it came from: [cue, first character, end].")
    is_sound = models.BooleanField(default=False)
    slide = models.CharField(max_length=20, blank=True, help_text="The time of a slide that it opens.")
    misheard = models.TextField(blank=True, help_text="The file's own text, if someone has fixed it.")
    is_listed = models.BooleanField(default=True, help_text="Among the sentences that a new language gets.")
    parts = models.JSONField(
        null=True,
        blank=True,
        help_text="If one language split or joined sentences: for each, [position, first character, end].",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["transcript", "position"],
                condition=models.Q(is_listed=True),
                name="one_segment_a_position",
            )
        ]

    def as_parts(self) -> list[Part]:
        return [Part(*part) for part in self.parts or [(self.position, 0, len(self.text))]]

    @staticmethod
    def plain_from(
        text: str, start_ms: int | None, end_ms: int | None, spans: list[list[int]], is_sound: bool
    ) -> plain.Segment:
        """From the values of `PLAIN`, which are far quicker to fetch than instances."""
        return plain.Segment(text, start_ms, end_ms, tuple(plain.Span(*span) for span in spans), is_sound)
