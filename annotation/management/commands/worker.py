import signal
import threading
from typing import Any

from annotation.management import base
from annotation.services import engines


class Command(base.Command):
    help = "Run only the worker, which prefills and retrains."

    def handle(self, **options: Any) -> None:
        from annotation.jobs.worker import Worker

        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        Worker(engines.over_http()).work_until(stopping)
