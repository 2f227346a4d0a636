"""A text as the words and signs that terms are made of."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from mtengine.text import UNSPACED

# A Latin word ends where another script starts, as a case ending may follow it directly: `GPUவில்`.
# Scripts without spaces go by character. Hyphens and apostrophes count as spaces.
TOKEN = regex.compile(
    r"[\p{Latin}0-9][\p{Latin}0-9\u0300-\u036f\u00ad]*"
    rf"|(?={UNSPACED.pattern})\X"
    rf"|(?:(?!{UNSPACED.pattern})[\p{{L}}\p{{N}}\p{{M}}--\p{{Latin}}][\u200c\u200d]*)+"
    r"|[^\s\p{Cf}\ufe0f'’ʼ‐‑-]",
    regex.VERSION1,
)
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200c\u200d"))


class Token(NamedTuple):
    start: int
    end: int
    word: str
    """Folded, for comparing."""


def tokens(text: str) -> list[Token]:
    return [Token(*match.span(), folded(match[0])) for match in TOKEN.finditer(text)]


@lru_cache(maxsize=50_000)
def folded(word: str) -> str:
    return unicodedata.normalize("NFC", word.translate(INVISIBLE).casefold())
