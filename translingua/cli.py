"""The `translingua` command, which is also `manage.py`."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class

from translingua import children
from translingua.schema import ensure_schema

# These never open the database, or manage its schema themselves.
WITHOUT_SCHEMA = {"check", "engine", "makemigrations", "migrate", "segment", "showmigrations", "sqlmigrate"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "translingua.settings")
    children.follow_supervisor()
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Whatever locale cron has.
    try:
        if arguments == ["--version"]:
            print(version("translingua"))
            return
        django.setup()
        if arguments in ([], ["-h"], ["--help"], ["help"]):
            print(_overview())
            return
        if arguments[0] in get_commands().keys() - WITHOUT_SCHEMA and not {"-h", "--help"} & set(arguments):
            ensure_schema()
        execute_from_command_line(["translingua", *arguments])
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Python would flush again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _overview() -> str:
    ours = {name: app for name, app in get_commands().items() if app in ("translingua", "annotation")}
    rows = [f"  {name:<17}{load_command_class(app, name).help}" for name, app in sorted(ours.items())]
    return "\n".join(
        [
            "Usage: translingua COMMAND [options]\n",
            *rows,
            "\n`translingua COMMAND --help` lists a command's options.",
            "Django's own commands, such as createsuperuser and changepassword, work too.",
        ]
    )
