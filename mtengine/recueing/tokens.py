"""Splits text into the smallest pieces that a line may end with. Each keeps the space that follows it."""

import re
from functools import cache

import regex

from mtengine.recueing.phrases import roles
from mtengine.recueing.width import width

FORMULA = (
    r"\$\$[^$\n]{1,120}\$\$|\$[^\s$](?:[^$\n]{0,120}[^\s$])?\$(?!\d)|`[^`\n]{1,80}`|\\\(.{1,120}?\\\)"
    r"|\{[^{}\n]{1,40}\}|(?<=[A-Za-z_])(?:\([^()\n]{1,40}\)|\[[^\[\]\n]{1,40}\])"
)
WORD = rf"(?:[^ \n$`\\({{\[]++|{FORMULA}|[^ \n])++"
OPENING = r"[«‹(\[“„¿¡]|(?<!\S)(?:[-–—]|>>)"
OPERATOR = r"[-=+−×*/<>≈≤≥≠^·÷→∈]{1,2}|!="
CLOSING = r"[?!:;»›)\]”%।॥۔؟،,.…€]++(?!\S)"
THOUSANDS = r"(?<=\d )\d{3}(?!\d)[^ \n]*+"
# A word, with the marks that are set off from it by a space, or a formula such as `y = a + b`.
GROUP = re.compile(rf"(?:(?:{OPENING}) )*{WORD}(?: (?:(?:{OPERATOR}) {WORD}|{CLOSING}|{THOUSANDS}))*+[ \n]?")
LONE_WORD = re.compile(rf"{WORD}[ \n]?")

UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef\U00020000-\U0003ffff"
HAS_UNSPACED = re.compile(rf"[{UNSPACED}\u200b]")
# What cannot start a line: marks, vowels and finals that are written as letters, and closing punctuation.
CLINGS = (
    r"(?:[\u17d2\u1039]\p{L}|\p{L}\u1037?[\u103a\u0e4c\u17cb\u17cd]|\p{L}(?=\u1039)|(?<=[ัื]\p{M}?)[ก-ฮ]"
    r"|[\p{M}\u00a0\u200b-\u200dะาำๆฯະາຳໆぁぃぅぇぉっゃゅょー々]"
    r"|(?![\p{Ps}\p{Pi}$`\\])\p{P}| [?!:;»)\]”%ๆໆ]+(?= |$))"
)


def tokens(text: str, language: str, line_length: int) -> list[str]:
    found: list[str] = GROUP.findall(text)
    if HAS_UNSPACED.search(text):
        found = [piece for group in found for piece in _syllables(group, language)]
    if max(map(len, found)) * 2 > line_length:
        found = [word for group in found for word in _loosened(group, line_length)]
    return found


def _loosened(group: str, line_length: int) -> list[str]:
    too_wide = len(group) * 2 > line_length and width(group.rstrip(" \n")) > line_length
    return LONE_WORD.findall(group) if too_wide else [group]


def _syllables(group: str, language: str) -> list[str]:
    return _syllable(language).findall(group) if HAS_UNSPACED.search(group) else [group]


@cache
def _syllable(language: str) -> regex.Pattern[str]:
    """Finding every word would take a dictionary. This finds the listed ones, and keeps Latin ones whole."""
    known = "|".join(sorted(filter(HAS_UNSPACED.match, roles(language)), key=len, reverse=True)) or "(?!)"
    other = rf"(?:{FORMULA}|[^\n{UNSPACED}\u200b“‘])+"
    core = rf"(?:{known})(?![\p{{M}}ะาำ])|\p{{Katakana}}[\p{{Katakana}}ー]{{0,11}}|{other}|[เ-ไເ-ໄ]?."
    return regex.compile(rf"(?:(?![{{])[\p{{Ps}}\p{{Pi}}] ?)*(?:{core}){CLINGS}*[ \n]?")
