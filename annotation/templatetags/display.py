from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from annotation.models import LanguagePair
from annotation.services.imports.steps import Preview
from annotation.wording import language_name
from mtengine import languages

register = template.Library()
register.filter("language", language_name)
register.filter("direction", languages.direction)


@register.filter
def targets(language_pairs: Iterable[LanguagePair]) -> str:
    return ", ".join(language_name(each.target) for each in language_pairs)


@register.filter
def clock(milliseconds: int | None) -> str:
    """`4:07`, or `1:04:07`."""
    if milliseconds is None:
        return ""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 0), 60)
    if minutes >= 60:
        return _("%(hours)s h %(minutes)s min") % {"hours": minutes // 60, "minutes": minutes % 60}
    text = _("%(minutes)s min %(seconds)s s") if minutes else _("%(seconds)s s")
    return text % {"minutes": minutes, "seconds": rest}


@register.filter
def sentences(preview: Preview, most: int) -> SafeString:
    """A template's loop takes several times as long over a lecture."""
    mark = "≈" * preview.is_estimated
    rows = (
        f"<div><time>{mark}{clock(line.start_ms)} <b>{escape(line.label)}</b></time>"
        f"<p dir=auto>{escape(line.text)}</p><p dir=auto>{escape(line.beside)}</p></div>"
        for line in preview.lines[:most]
    )
    return mark_safe("".join(rows))
