"""Code, formulae and addresses, which a translation must copy."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from types import SimpleNamespace
from typing import cast

from mtengine.backends import verbatim
from mtengine.backends.families import Codec
from mtengine.checks.base import Case, Finding, Stretch

# Drafting also protects `YouTube`, `#1` and `©`, which a person may well write otherwise.
SURELY_CODE = re.compile(
    r"[`\\^_{=<>≈≤≥≠∑∫√²³α-ω]|^\$.+\$$|://|::|\w\((?!e?s\))|\w\[|[a-z]{2}\.[A-Za-z]{2}|^--[a-z]|\w ?[+*] ?\w"
    r"|\b[a-z]{2,}[A-Z][a-z]|[A-Z][a-z]{2,}[A-Z][a-z]+[A-Z]"
)
MAY_HAVE_CODE = re.compile(r"[`\\^_{=<>≈≤≥≠∑∫√²³α-ω$+*]|[:-][/:-]|\w[(\[]|\.[A-Za-z]|[a-z][A-Z]")
# Words inside a formula are translated, as is the `th` of an ordinal.
PROSE = re.compile(r"\\text(?:rm)?\{[^{}]*\}|\^\{?\\(?:mathrm|text)\{(?:st|nd|rd|th)\}\}?|(?<=\$)-[a-z-]+")
BARE_NUMBER = re.compile(r"\$[\d.,]+\$")
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
PLAIN_QUOTES = str.maketrans("‘’“”«»−", '\'\'""""-', "`")


class CodeCheck:
    id = "code"
    problems = ("code-changed", "code-missing")

    def find(self, case: Case) -> Iterator[Finding]:
        if not MAY_HAVE_CODE.search(case.source):
            return
        wanted = _pieces(case.source, case.source_language)
        lost = {
            piece: place
            for piece, place in wanted.items()
            if SURELY_CODE.search(piece) and not _is_in(piece, case.target)
        }
        written = _pieces(case.target, case.language) if lost else {}
        for piece, place in lost.items():
            if like := get_close_matches(piece, written.keys() - wanted.keys(), 1):
                yield Finding(
                    "code-changed", {"source": piece, "target": like[0]}, [place], [written[like[0]]]
                )
            else:
                yield Finding("code-missing", {"source": piece}, [place])


def _pieces(passage: str, language: str) -> dict[str, Stretch]:
    # A person, unlike a model, can read every character.
    reader = cast(Codec, SimpleNamespace(source=language, can_read=bool))
    return {passage[start:end]: (start, end) for start, end in verbatim.find(passage, reader)}


def _is_in(piece: str, target: str) -> bool:
    """A number between dollars is left to the check on numbers."""
    return piece in target or _plain(piece) in _plain(target) or bool(BARE_NUMBER.fullmatch(_plain(piece)))


def _plain(passage: str) -> str:
    bare = "".join(PROSE.sub("", unicodedata.normalize("NFC", passage)).split())
    return DECIMAL_COMMA.sub(".", bare.translate(PLAIN_QUOTES))
