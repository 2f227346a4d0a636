from argparse import ArgumentParser
from typing import Any

from annotation.management import base
from annotation.models import User
from annotation.services import accounts
from mtengine.errors import InputError


class Command(base.Command):
    help = "Print a new API token for a user. It is shown only once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username, is_active=True).first()
        if user is None:
            raise InputError(
                f"There is no active user “{username}”. Add one in the admin, or with createsuperuser."
            )
        self.stdout.write(accounts.create_token(user))
