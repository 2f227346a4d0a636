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
INDIC_WORD = regex.compile(r"\S*?[\u0600-\u06ff\u0900-\u0dff]")
VOWEL_SIGN = r"[[\p{InSC=Vowel_Dependent}]&&[\u0900-\u0dff]]"
STRAY = r"[\u0100-\u036f\ue000-\uf8ff\ufffd]"
# Glyphs are stored in the order in which they are drawn, and conjuncts often have no character at all.
MISSPELT = regex.compile(
    rf"(?V1)(?<![\u0900-\u0dff\u200c\u200d]){VOWEL_SIGN}|({VOWEL_SIGN})\1|[\u093e-\u094d]\u093f"
    rf"|{STRAY}[\u0900-\u0dff]|[\u0900-\u0dff]{STRAY}"
    # Urdu comes out backwards, so that words start with a letter that can only end one.
    r"|^[ںےةىھ]"
)
UNREADABLE = re.compile(r"[\ue000-\uf8ff\ufffd]")
MOST_MISSPELT = 0.005
"""Typing errors alone stay under a fifth of this."""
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


def check_extracted(text: str, doubled: int, name: str) -> list[str]:
    """Refuses a PDF's garbled text, or remarks on what may be. `doubled` counts repeated syllables."""
    if text.isascii():
        return []
    if len(UNREADABLE.findall(text)) > len(text) * MOST_UNREADABLE:
        raise unmapped_error(name)
    indic = {word: count for word, count in Counter(text.split()).items() if INDIC_WORD.match(word)}
    wrong = [word for word in indic if MISSPELT.search(word)]
    if doubled + sum(indic[word] for word in wrong) > max(1, sum(indic.values()) * MOST_MISSPELT):
        example = f", as in “{wrong[0][:40]}”" if wrong else ", with syllables repeated"
        raise InputError(
            f"{name}: the Indic text comes out garbled{example}, because the PDF stores "
            f"the shapes of its letters and not their spelling. {ADVICE}"
        )
    caution = "Indic text can come out of a PDF with words split or misspelt. Compare it with the original."
    return [caution] * bool(indic) + about_symbols(text)


def about_symbols(text: str) -> list[str]:
    """Symbol fonts often leave their letters unnamed. One that starts a line is a bullet."""
    found = next(
        (each for each in UNREADABLE.finditer(f"\n{text}") if each.string[each.start() - 1] != "\n"), None
    )
    if not found:
        return []
    around = " ".join(found.string[max(0, found.start() - 15) : found.end() + 15].split())
    return [f"Some symbols could not be read, as in “{around}”."]
