"""How much a file may hold."""

from mtengine.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_CUES = 100_000
MAX_CUE_CHARACTERS = 20_000


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(f"{name}: the file is over the limit of {limit / MEGABYTE:g} MB. Split it.")
