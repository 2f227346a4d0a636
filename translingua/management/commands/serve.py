import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from annotation.management.base import Command as BaseCommand
from annotation.services import accounts
from translingua import listening
from translingua.children import Child, supervise


class Command(BaseCommand):
    help = "Run the site: the web, engine and worker processes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        listening.add_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        # Held here, so that requests wait out a restart of the web process instead of being refused.
        with listening.listen(host, port) as listener:
            page = self.first_page()
            site = f"http://{listening.host_names(listener)[0]}:{listener.getsockname()[1]}"
            self.stdout.write(f"Translingua is at {site}{page} (Ctrl+C stops it).")
            if setup := accounts.setup_path(then=page):
                self.stdout.write(f"Create the admin with this one-time link: {site}{setup}")
            self.stdout.flush()
            self.announce(site + (setup or page))
            supervise(_children(listener, host))

    def first_page(self) -> str:
        return "/"

    def announce(self, url: str) -> None:
        """Called with the address to visit first."""


def _children(listener: socket.socket, host: str) -> list[Child]:
    environment = {**os.environ, "TRANSLINGUA_HOSTS": ",".join([*settings.ALLOWED_HOSTS, host])}
    children = [Child(["web", "--fd", str(listener.fileno())], environment, [listener.fileno()])]
    if not settings.ENGINE_URL:
        port = listening.free_port()
        environment["TRANSLINGUA_ENGINE_URL"] = f"http://127.0.0.1:{port}"
        children.append(Child(["engine", "--port", str(port)], environment))
    return [*children, Child(["worker"], environment)]
