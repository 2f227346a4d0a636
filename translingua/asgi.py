import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "translingua.settings")
django.setup(set_prefix=False)

# These need the apps that the line above loads.
from annotation.live.routing import sockets  # noqa: E402
from translingua.handler import PooledHandler  # noqa: E402

application = ProtocolTypeRouter({"http": PooledHandler(), "websocket": sockets})
