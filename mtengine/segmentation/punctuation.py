"""The marks that end sentences."""

# These are often typed with no space after them.
UNSPACED_STOPS = "。！？｡।॥۔။។៕"
STOPS = f".!?…؟։።{UNSPACED_STOPS}"
CLOSING = "\"'”’»›)]}」』）】》"
CLOSERS = CLOSING.replace("]", r"\]")
"""`CLOSING`, for use inside a character class."""


def has_stop(text: str) -> bool:
    """Whether `text` ends in a stop, or is a lone closing mark such as the `»` after one."""
    return text.rstrip(CLOSING)[-1:] in STOPS
