"""What the checks find, in words."""

from django.utils.translation import gettext_lazy as _

from mtengine.checks.base import Finding

LONGEST_QUOTE = 160
MESSAGES = {
    "untranslated": _("This is the same as the source."),
    "partly-untranslated": _("“%(target)s” is not translated."),
    "wrong-script": _("This is not in the script of %(language)s."),
    "stray-script": _("“%(target)s” is in another script."),
    "number-changed": _("The source has %(source)s, but the translation has %(target)s."),
    "number-missing": _("The number %(source)s is missing."),
    "number-added": _("The number %(target)s is not in the source."),
    "code-changed": _("“%(source)s” has become “%(target)s”."),
    "code-missing": _("“%(source)s” is missing. Copy it as it is."),
    "term-forbidden": _("The glossary forbids “%(target)s”."),
    "term-missing": _("The glossary has “%(target)s” for “%(source)s”."),
    "term-translated": _("The glossary keeps “%(source)s” untranslated."),
    "repeated": _("“%(target)s” is repeated."),
    "too-short": _("This is only %(percent)s%% as long as the source. Is something left out?"),
    "too-long": _("This is %(percent)s%% as long as the source. Is something there twice?"),
    "translated-otherwise": _("Elsewhere in this course it is “%(other)s”"),
    "no-stop": _("The closing mark is missing: the source ends with “%(source)s”"),
    "no-question-mark": _("The source is a question, but the question mark is missing."),
    "added-question-mark": _("The translation is a question, but the source is not."),
    "too-fast": _("Too fast to read (%(speed)s cps, over %(limit)s). Cut %(excess)s characters."),
}


def of(finding: Finding) -> str:
    return str(MESSAGES[finding.problem]) % {name: _quote(value) for name, value in finding.values.items()}


def _quote(value: str | int) -> str:
    """Isolated, or Urdu would reorder the sentence around it."""
    plain = " ".join(str(value).split())
    plain = plain if len(plain) <= LONGEST_QUOTE else f"{plain[:LONGEST_QUOTE]}…"
    return f"\u2068{plain}\u2069" if any("\u0590" <= char <= "\u08ff" for char in plain) else plain
