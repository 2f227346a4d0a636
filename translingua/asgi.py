import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "translingua.settings")
files = get_asgi_application()

# These need the apps that the line above loads.
from annotation.live.routing import sockets  # noqa: E402
from translingua.handler import PooledHandler  # noqa: E402

pages = PooledHandler()


async def http(scope: Any, receive: Any, send: Any) -> None:
    await (files if scope["path"].startswith(settings.STATIC_URL) else pages)(scope, receive, send)


application = ProtocolTypeRouter({"http": http, "websocket": sockets})
