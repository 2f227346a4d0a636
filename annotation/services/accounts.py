"""The first admin, and API tokens."""

import hashlib
import secrets
from pathlib import Path

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from annotation.models import ApiToken, User
from annotation.services.prepared import prepared
from mtengine.errors import InputError


def named(username: str) -> User:
    if user := User.objects.filter(username=username, is_active=True).first():
        return user
    raise InputError(
        _("There is no active user “%(username)s”. Add one in the admin, or with createsuperuser.")
        % {"username": username}
    )


def setup_path(*, then: str) -> str | None:
    """A new one-time path that creates the admin, or None if there is one already."""
    if _admin_exists():
        return None
    token = secrets.token_urlsafe(24)
    _setup_file().write_text(_digest(token))
    return reverse("setup", args=[token], query=None if then == "/" else {"next": then})


def setup_is_open(token: str) -> bool:
    path = _setup_file()
    return not _admin_exists() and path.exists() and constant_time_compare(path.read_text(), _digest(token))


@transaction.atomic
def create_first_admin(*, token: str, username: str, password: str) -> User:
    if not setup_is_open(token):
        raise PermissionDenied(_("This link has been used."))
    admin = User.objects.create_superuser(username, password=password)
    transaction.on_commit(_setup_file().unlink)
    return admin


def create_token(user: User) -> str:
    """A new API token. Only its hash is kept."""
    token = f"tl_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, digest=_digest(token), prefix=token[:8])
    return token


def token_owner(token: str) -> User | None:
    return next(iter(_owners(_digest(token))), None)


@prepared
def _owners(digest: str) -> QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _setup_file() -> Path:
    return settings.HOME / "setup-link"


def _digest(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()
