import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from annotation.management import base
from annotation.services import engines

NICENESS = 5
"""Drafting takes every core, and a save must not wait for one."""


class Command(base.Command):
    help = "Run only the engine, which holds the models and drafts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=settings.ENGINE_PORT)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        os.nice(NICENESS)
        from mtengine.backends.server import serve

        with self.engine() as engine:
            serve(engine, engines.token(), host, port)
