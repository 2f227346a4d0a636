from typing import Any
from uuid import uuid4

from django.db import models
from django.urls import reverse

from annotation.models.courses import Course
from annotation.models.people import User
from mtengine import languages
from mtengine.glossary import Kind, Term


def kind_choices() -> list[tuple[str, str]]:
    return [(kind.value, kind.value) for kind in Kind]


def new_stamp() -> str:
    return uuid4().hex


class Termbase(models.Model):
    """The glossary of one course in one language."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="termbases")
    language = models.CharField(max_length=languages.MAX_TAG_LENGTH)
    stamp = models.CharField(
        max_length=32, default=new_stamp, help_text="New after every change to its terms."
    )
    declined = models.JSONField(default=list, blank=True, help_text="Proposals that were turned down.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "language"], name="one_termbase")]

    def __str__(self) -> str:
        return f"{self.course} ({languages.name(self.language)})"

    def get_absolute_url(self) -> str:
        return reverse("glossary", args=[self.course_id, self.language])


class GlossaryTerm(models.Model):
    termbase = models.ForeignKey(Termbase, models.CASCADE, related_name="terms")
    source = models.TextField(blank=True)
    target = models.TextField()
    kind = models.CharField(max_length=10, choices=kind_choices, default=Kind.PREFERRED.value)
    note = models.TextField(blank=True)
    rank = models.IntegerField(
        default=0, help_text="Among the translations of one source, the lowest is best."
    )
    key = models.CharField(max_length=32, editable=False)
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [models.UniqueConstraint(fields=["termbase", "key"], name="one_term_a_pair_of_words")]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}" if self.source not in ("", self.target) else self.target

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = self.term.key
        super().save(*args, **kwargs)

    @property
    def term(self) -> Term:
        return Term(self.source, self.target, Kind(self.kind), self.note)
