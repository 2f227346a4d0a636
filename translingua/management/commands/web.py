import socket
import sys
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings

from annotation.management.base import Command as BaseCommand
from translingua import listening


class Command(BaseCommand):
    help = "Run only the web process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        listening.add_arguments(parser)
        parser.add_argument("--fd", type=int, help=SUPPRESS)

    def handle(self, *, host: str, port: int, fd: int | None, **options: Any) -> None:
        import uvicorn

        # A save lets go of the interpreter at each query, and by default waits 5 ms to get it back.
        sys.setswitchinterval(0.0005)
        listener = listening.listen(host, port) if fd is None else socket.socket(fileno=fd)
        settings.ALLOWED_HOSTS += [host, *listening.host_names(listener)]
        config = uvicorn.Config(
            "translingua.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=3,
            ws_max_size=4096,  # Pages only listen on their sockets.
        )
        uvicorn.Server(config).run([listener])
