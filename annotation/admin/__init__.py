"""Django admin. Records that carry rules are read-only here, and change through actions."""

from django.contrib import admin
from django.contrib.auth.models import Group

from annotation.admin import (
    checks,
    corpora,
    courses,
    glossary,
    jobs,
    lectures,
    media,
    people,
    registry,
    reshaping,
    reviews,
    translations,
)

__all__ = [
    "checks",
    "corpora",
    "courses",
    "glossary",
    "jobs",
    "lectures",
    "media",
    "people",
    "registry",
    "reshaping",
    "reviews",
    "translations",
]

admin.site.unregister(Group)  # Rights come from memberships.
