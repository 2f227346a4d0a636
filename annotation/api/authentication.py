from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotation.models import User
from annotation.services import accounts


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := accounts.token_owner(key):
            return user, None
        raise exceptions.AuthenticationFailed(
            "This token is not valid. `translingua create_token` makes a new one."
        )


class EditorAuthentication(authentication.SessionAuthentication):
    """The editor's saves. It names its user, in case someone else has since signed in on that browser."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        found = super().authenticate(request)
        return found if found and request.headers.get("X-Editor-User") == str(found[0].pk) else None
