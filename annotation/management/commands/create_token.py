from argparse import ArgumentParser
from typing import Any

from annotation.management import base
from annotation.services import accounts


class Command(base.Command):
    help = "Print a new API token for a user. It is shown only once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *, username: str, **options: Any) -> None:
        self.stdout.write(accounts.create_token(accounts.named(username)))
