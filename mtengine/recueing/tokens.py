"""Splits text into the smallest pieces that a line may end with. Each keeps the space that follows it."""

import re
from itertools import accumulate, pairwise

import regex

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
# Between two words, but not before a mark or closing punctuation, after an opening one, or within Latin text.
JOINT = regex.compile(
    rf"(?:(?<=[{UNSPACED}\u200b])|(?=[{UNSPACED}]))(?<![\p{{Ps}}\p{{Pi}}] ?|\u00a0)"
    r"(?![\s\p{M}\u200b-\u200dๆฯໆー々]|(?![\p{Ps}\p{Pi}$`\\])\p{P})"
)
FORMULAE = re.compile(FORMULA)


def tokens(text: str, language: str, line_length: int) -> list[str]:
    found: list[str] = GROUP.findall(text)
    if HAS_UNSPACED.search(text):
        found = [piece for group in found for piece in _words(group, language)]
    if max(map(len, found)) * 2 > line_length:
        found = [word for group in found for word in _loosened(group, line_length)]
    return found


def _loosened(group: str, line_length: int) -> list[str]:
    too_wide = len(group) * 2 > line_length and width(group.rstrip(" \n")) > line_length
    return LONE_WORD.findall(group) if too_wide else [group]


def _words(group: str, language: str) -> list[str]:
    """ICU has dictionaries for Chinese, Japanese, Thai, Lao, Khmer and Burmese."""
    if not HAS_UNSPACED.search(group):
        return [group]
    from icu4py.breakers import WordBreaker

    enclosed = {
        at for formula in FORMULAE.finditer(group) for at in range(formula.start() + 1, formula.end())
    }
    starts = accumulate(map(len, WordBreaker(group, language)))
    cuts = [at for at in starts if at < len(group) and at not in enclosed and JOINT.match(group, at)]
    return [group[start:end] for start, end in pairwise([0, *cuts, len(group)])]
