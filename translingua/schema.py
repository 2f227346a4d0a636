"""Creates or upgrades the database before a command uses it."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def ensure_schema() -> None:
    # Two commands may meet an empty home at the same moment.
    with FileLock(settings.HOME / "schema.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
