from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from annotation.services.imports.steps import Preview
from mtengine import languages

register = template.Library()
register.filter("language", languages.name)
register.filter("direction", languages.direction)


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
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


@register.filter
def sentences(preview: Preview, most: int) -> SafeString:
    """A template's loop takes several times as long over a lecture."""
    mark = "≈" * preview.is_estimated
    rows = (
        f"<div><time>{mark}{clock(line.start_ms)} <b>{line.label}</b></time>"
        f"<p dir=auto>{escape(line.text)}</p><p dir=auto>{escape(line.beside)}</p></div>"
        for line in preview.lines[:most]
    )
    return mark_safe("".join(rows))
