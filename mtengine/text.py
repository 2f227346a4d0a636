"""Words and characters, counted the same way in every script."""

import hashlib
import unicodedata

import regex

# The standard `re` would split Indic words at their vowel signs.
WORD = regex.compile(r"[\p{L}\p{N}\p{M}\u200c\u200d]+")
GRAPHEME = regex.compile(r"\X")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")


def words(text: str) -> list[str]:
    return WORD.findall(text)


def length(text: str) -> int:
    """How many characters a reader sees."""
    return len(text) if text.isascii() else len(GRAPHEME.findall(text))


def comparable(text: str) -> str:
    """`text` without what differs between two typings of one sentence. For comparing, never for storing."""
    return " ".join(words(unicodedata.normalize("NFC", text).casefold()))


def digest(*texts: str) -> str:
    """A short, stable name for exactly these texts."""
    joined = "\0".join(unicodedata.normalize("NFC", text) for text in texts)
    return hashlib.blake2b(joined.encode(), digest_size=16).hexdigest()
