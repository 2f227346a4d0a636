from django.db import models

from annotation.models.people import User
from annotation.models.translations import Unit


class Dismissal(models.Model):
    """A warning that someone has judged false. It stays hidden, for everyone, while it is the same one."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="dismissals", db_index=False)
    key = models.CharField(max_length=32, help_text="Of the source and what the check complained of.")
    check_id = models.CharField("check", max_length=20)
    message = models.TextField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["unit", "key"], name="one_dismissal_a_warning")]

    def __str__(self) -> str:
        return self.message
