"""Whether a hyphen at a line end belongs to the word (`multi-layer`) or the line (`optimi-zation`)."""

import re
from functools import cached_property

SOFT_HYPHEN = "\u00ad"
HYPHENS = ("-", "\u2010")
# `re` leaves vowel signs out of `\w`. No matter: scripts that have them are not hyphenated.
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
FRAGMENT = re.compile(r"-\n\w+")
ALWAYS_HYPHENATED = frozenset({"all", "half", "high", "ill", "long", "low", "multi", "non", "self", "well"})
PREFIXES = frozenset({"anti", "auto", "bi", "co", "cross", "hyper", "meta", "post", "pre", "semi", "sub"})


class Spelling:
    """The document's own words are the dictionary, so this works in any language."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def keeps_hyphen(self, line: str, following: str) -> bool:
        before, after = WORD.match(line[-2::-1]), WORD.match(following)
        if not before or not after or not following[0].islower():
            return True
        left, right = before[0][::-1].lower(), after[0].lower()
        if left + right in self._words:
            return False
        if f"{left}-{right}" in self._words or "-" in left + right or left in ALWAYS_HYPHENATED:
            return True
        is_word = left in PREFIXES or len(left) == 1 or (len(left) > 2 and left in self._words)
        return is_word and len(right) > 2 and (right in self._words or len(left) == 1)

    @cached_property
    def _words(self) -> set[str]:
        """Without the two halves of each broken word."""
        tokens = set(FRAGMENT.sub("\0", "\n".join(self._lines).lower()).split())
        return set(WORD.findall(" ".join(token for token in tokens if "\0" not in token)))
