from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.models.people import User
from annotation.models.pools import LanguagePair, Pool
from mtengine import languages
from mtengine.errors import InputError


class Course(models.Model):
    name = models.CharField(max_length=200, unique=True)
    description = models.TextField(blank=True)
    source = models.CharField("language of the lectures", max_length=languages.MAX_TAG_LENGTH)
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="courses")
    language_pairs = models.ManyToManyField(LanguagePair, related_name="courses")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.pk])


class Role(models.IntegerChoices):
    """Ordered: a role may do all that a lower one may."""

    TRANSLATOR = 10, _("Translator")
    REVIEWER = 20, _("Reviewer")
    MANAGER = 30, _("Manager")


class Membership(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    language = models.CharField(
        max_length=languages.MAX_TAG_LENGTH, blank=True, help_text="Empty for all of the course's languages."
    )
    role = models.PositiveSmallIntegerField(
        choices=Role, default=Role.TRANSLATOR, help_text="A manager can also upload lectures."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "course", "language"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.course}"

    def clean(self) -> None:
        try:
            self.language = self.language and languages.parse(self.language)
        except InputError as error:
            raise ValidationError({"language": str(error)}) from None
