import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "translingua.settings")
pages = get_asgi_application()

from annotation.live.routing import sockets  # noqa: E402 (needs the apps that the line above loads)

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
