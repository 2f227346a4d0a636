"""The marks that end sentences and words."""

import re

# These are often typed with no space after them.
UNSPACED_STOPS = "。！？｡।॥৷۔။។៕"
STOPS = f".!?…؟։።．{UNSPACED_STOPS}"
CLOSING = "\"'”’»›)]}」』）】》"
TRAILING = CLOSING + "“‘«‹"
"""German closes quotations with marks that open them elsewhere, so these close only at a word's end."""
BRAHMIC = "\u0900-\u0dff"
IDEOGRAPHIC = "\u3040-\u30ff\u3400-\u9fff"

_CLOSED = rf"[{re.escape(CLOSING)}]*(?:[“‘](?!\S))?"
JOINT_MARKS = f".!?|．，、；{UNSPACED_STOPS}"
JOINT = (
    rf"[{UNSPACED_STOPS}]+{_CLOSED}|[，、；]{_CLOSED}"
    rf"|(?<=[{IDEOGRAPHIC}])[!?．]+{_CLOSED}|(?<=[{BRAHMIC}])\|+{_CLOSED}"
    # The typist's `brain,.So` and `works.But it`, which `torch.Tensor` is not.
    r"|(?<=,)\.(?=[A-Z])|(?<=[a-z])[.?](?=(?:So|And|But|Now|Then?|This|That|We|It|However),?\s+[a-zI])"
)
"""Marks that end a word although no space follows. Each starts with one of `JOINT_MARKS`."""
# Keyboards lack `।`, so people type `|`. After a Latin letter it is code or mathematics.
TYPED_DANDA = re.compile(rf"(?:^|[{BRAHMIC}] ?)\|\|?$")


def has_stop(text: str) -> bool:
    """Whether `text` ends in a stop, or is a lone closing mark such as the `»` after one."""
    bare = text.rstrip(TRAILING)
    if not bare:
        return not text.strip(CLOSING)
    return bare[-1] in STOPS or (bare[-1] == "|" and bool(TYPED_DANDA.search(bare)))
