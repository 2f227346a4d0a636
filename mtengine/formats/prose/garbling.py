"""Text that looks right on the page, but whose characters are not the ones shown."""

import re
from collections import Counter

import regex

from mtengine.errors import InputError

ADVICE = "Bring the document that it was made from, or run it through text recognition (OCR)."
LEGACY_FONT = re.compile(
    r"kruti|devlys|chanakya|shree-?(?:dev|lipi|tam|tel|kan|guj|ban|mal)|shusha|preeti|\bDV[BW-]{0,2}TT|ML-?TT"
    r"|bamini|sutonny|nudi|anmollipi|gurbaniakhar|akruti|APS-?DV",
    re.IGNORECASE,
)
# है, हैं, के, की, का, में, और, से and को, as Kruti Dev and its kin store them.
LEGACY_WORDS = frozenset({"gS", "gSA", "gSa", "gSaA", "ds", "dh", "dk", "esa", "vkSj", "ls", "dks"})
INDIC_WORD = regex.compile(r"\S*[\u0900-\u0dff]\S*")
VOWEL_SIGN = r"[[\p{InSC=Vowel_Dependent}]&&[\u0900-\u0dff]]"
STRAY = r"[\u0100-\u036f\ue000-\uf8ff\ufffd]"
# Glyphs are stored in the order in which they are drawn, and conjuncts often have no character at all.
MISSPELT = regex.compile(
    rf"(?V1)(?<![\u0900-\u0dff\u200c\u200d]){VOWEL_SIGN}|({VOWEL_SIGN})\1|[\u093e-\u094d]\u093f"
    rf"|{STRAY}[\u0900-\u0dff]|[\u0900-\u0dff]{STRAY}"
)
UNREADABLE = re.compile(r"[\ue000-\uf8ff\ufffd]")
MOST_MISSPELT = 0.02
MOST_UNREADABLE = 0.1


def refuse_legacy_text(text: str, name: str) -> None:
    words = text[:20_000].split()
    telling = [word for word in words if word in LEGACY_WORDS]
    if len(set(telling)) > 3 and len(telling) > len(words) / 20:
        raise legacy_font_error("Kruti Dev or the like", name)


def legacy_font_error(font: str, name: str) -> InputError:
    return InputError(
        f"{name}: the text comes out garbled, because its font ({font}) is not Unicode and stores "
        "Indic letters as Latin ones. Convert the text to Unicode, or run text recognition (OCR) on it."
    )


def unmapped_error(name: str) -> InputError:
    return InputError(
        f"{name}: the text comes out garbled, because the PDF's fonts do not say which letters "
        f"they show. {ADVICE}"
    )


def check_extracted(text: str, name: str) -> list[str]:
    """Refuses a PDF's text if it is garbled, and remarks on it if only a little is."""
    if text.isascii():
        return []
    indic = Counter({word: n for word, n in Counter(text.split()).items() if INDIC_WORD.match(word)})
    wrong = [word for word in indic if MISSPELT.search(word)]
    if sum(indic[word] for word in wrong) > max(1, indic.total() * MOST_MISSPELT):
        raise InputError(
            f"{name}: the Indic text comes out garbled, as in “{wrong[0][:40]}”, because the PDF stores "
            f"the shapes of its letters and not their spelling. {ADVICE}"
        )
    unreadable = len(UNREADABLE.findall(text))
    if unreadable > len(text) * MOST_UNREADABLE:
        raise unmapped_error(name)
    return [f"Some words may have come out garbled, such as “{wrong[0][:40]}”."] if wrong else []
