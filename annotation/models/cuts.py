from django.db import models

from annotation.models.translations import Unit


class Cut(models.Model):
    """A split or a join, kept so that the opposite action can put back what was there."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="cuts", help_text="The first of its units.")
    before = models.JSONField(help_text="The one or two units, as they were.")
    outcome = models.CharField(max_length=32, help_text="A digest of the units as it left them.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{'Split' if len(self.before) == 1 else 'Join'} {self.pk}"
