"""Finds the pool and language pair that a request is about."""

from annotation.models import Course, LanguagePair, Pool
from mtengine import languages
from mtengine.errors import InputError


def shared() -> Pool:
    return Pool.objects.get_or_create(is_shared=True, defaults={"name": "Shared"})[0]


def of_course(course: Course | None) -> Pool:
    return course.pool if course else shared()


def find_language_pair(pool: Pool, source: str, target: str) -> LanguagePair:
    """The pair, unsaved if the pool does not have it yet."""
    if source == target:
        raise InputError(f"The source and the target are both {languages.name(source)}.")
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
        f"For the course “{private}”, name it with --course."
        if private
        else "Import lectures or a corpus first."
    )
    raise InputError(f"There is nothing for {found.label} in the pool “{pool}”. {advice}")
