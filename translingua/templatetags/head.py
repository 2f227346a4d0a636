"""What a page's head carries, so that its scripts need not ask for one thing after another."""

from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JSONCatalog

from translingua import assets

register = template.Library()


@register.simple_tag
def preload_modules(folder: str, deep: bool = True) -> SafeString:
    """A browser otherwise learns of each module only from the one that imports it."""
    return _links(assets.current(), folder, deep)


@lru_cache(maxsize=8)
def _links(files: assets.Assets, folder: str, deep: bool) -> SafeString:
    inside = [name for name in files.files if name.startswith(folder) and name.endswith(".js")]
    wanted = [name for name in inside if deep or "/" not in name.removeprefix(folder)]
    return format_html_join("", '<link rel="modulepreload" href="{}">', ([static(name)] for name in wanted))


@register.simple_tag
def script_catalogue() -> str:
    """For `static/js/text.js`."""
    language = get_language()
    return "" if language == settings.LANGUAGE_CODE else _catalogue(language)


@cache
def _catalogue(language: str) -> SafeString:
    view = JSONCatalog()
    # Naming a folder keeps out the catalogues of Django's admin.
    view.translation = DjangoTranslation(language, "djangojs", [str(each) for each in settings.LOCALE_PATHS])
    return json_script(view.get_catalog(), "catalogue")
