from dataclasses import asdict, fields

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.wording import language_name
from mtengine import languages
from mtengine.recueing.limits import Limits


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class SubtitleLimits(models.Model):
    """A language has a row only if an admin has changed its defaults."""

    language = models.CharField(max_length=languages.MAX_TAG_LENGTH, unique=True)
    line_length = models.PositiveSmallIntegerField(_("characters in a line"), validators=_between(10, 200))
    lines = models.PositiveSmallIntegerField(_("lines in a cue"), validators=_between(1, 4))
    min_ms = models.PositiveIntegerField(_("shortest cue, in milliseconds"), validators=_between(0, 10_000))
    max_ms = models.PositiveIntegerField(_("longest cue, in milliseconds"), validators=_between(1000, 60_000))
    characters_a_second = models.FloatField(_("characters a second"), validators=_between(1, 100))

    class Meta:
        verbose_name_plural = "subtitle limits"

    def __str__(self) -> str:
        return _("Subtitle limits for %(language)s") % {"language": language_name(self.language)}

    @classmethod
    def of(cls, language: str) -> "SubtitleLimits":
        """Unsaved, while the language has its defaults."""
        stored = cls.objects.filter(language=language).first()
        return stored or cls(language=language, **asdict(Limits.default(language)))

    def to_plain(self) -> Limits:
        return Limits(**{field.name: getattr(self, field.name) for field in fields(Limits)})

    def clean(self) -> None:
        if self.min_ms and self.max_ms and self.min_ms > self.max_ms:
            raise ValidationError(_("The shortest cue cannot be longer than the longest."))
