"""The training process: one order on stdin, progress and a result on stdout, all pickled."""

import os
import pickle
import sys
import threading
import traceback
from typing import NoReturn

from mtengine.errors import ModelError, UserError
from mtengine.training.clock import Clock
from mtengine.training.process import Message, kill_descendants

NICENESS = 10


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # Libraries print, so stdout is moved out of their reach.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    request, data, deadline = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_die_with_parent, daemon=True).start()

    def reply(message: Message) -> None:
        pickle.dump(message, replies)
        replies.flush()

    # Imported this late because it takes seconds, in which the parent may die.
    from mtengine.training.retraining import OUT_OF_MEMORY, retrain

    try:
        reply(retrain(request, data, Clock(deadline, reply)))
    except UserError as error:
        reply(error)
    except OUT_OF_MEMORY:
        reply(ModelError("Training ran out of memory. Close other programs, or choose a smaller model."))
    except Exception:
        traceback.print_exc()
        _exit(1)
    _exit(0)


def _die_with_parent() -> None:
    """The parent holds our stdin open, and the system closes it however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    _exit(1)


def _exit(status: int) -> NoReturn:
    kill_descendants(os.getpid())
    os._exit(status)


if __name__ == "__main__":
    main()
