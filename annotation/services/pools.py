"""Finds the pool and language pair that a request is about."""

from django.utils.translation import gettext as _

from annotation.models import Course, LanguagePair, Pool
from annotation.wording import language_name
from mtengine.errors import InputError


def shared() -> Pool:
    return Pool.objects.get_or_create(is_shared=True, defaults={"name": "Shared"})[0]


def of_course(course: Course | None) -> Pool:
    return course.pool if course else shared()


def find_language_pair(pool: Pool, source: str, target: str) -> LanguagePair:
    """The pair, unsaved if the pool does not have it yet."""
    if source == target:
        raise InputError(
            _("The source and the target are both %(language)s.") % {"language": language_name(source)}
        )
    found = pool.language_pairs.filter(source=source, target=target).first()
    return found or LanguagePair(pool=pool, source=source, target=target)


def language_pair(pool: Pool, source: str, target: str) -> LanguagePair:
    found = find_language_pair(pool, source, target)
    return found if found.pk else pool.language_pairs.get_or_create(source=source, target=target)[0]


def existing_language_pair(pool: Pool, source: str, target: str) -> LanguagePair:
    found = find_language_pair(pool, source, target)
    if found.pk:
        return found
    private = Course.objects.filter(language_pairs__source=source, language_pairs__target=target).first()
    advice = (
        _("For the course “%(private)s”, name it with --course.") % {"private": private}
        if private
        else _("Import lectures or a corpus first.")
    )
    raise InputError(
        _("There is nothing for %(languages)s in the pool “%(pool)s”. %(advice)s")
        % {"languages": found.label, "pool": pool, "advice": advice}
    )
