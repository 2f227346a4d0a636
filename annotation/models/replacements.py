from django.db import models

from annotation.models.courses import Course
from annotation.models.people import User
from annotation.models.pools import LanguagePair


class Replacement(models.Model):
    """One use of find and replace. Its revisions say what it changed."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    language_pair = models.ForeignKey(LanguagePair, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    find = models.TextField()
    replacement = models.TextField(blank=True)
    segments = models.PositiveIntegerField(default=0, help_text="How many it changed.")
    is_undone = models.BooleanField("undone", default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"“{self.find}” to “{self.replacement}”"

    @property
    def request_id(self) -> str:
        """Of each of its revisions."""
        return f"replacement-{self.pk}"
