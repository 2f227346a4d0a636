"""Carries code, formulae, URLs and symbols through a model unharmed.

What a model cannot copy is swapped for a placeholder. Identifiers stay in view, since they help it to
understand the sentence, and are masked only on a retry, if it changed them.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from mtengine import languages
from mtengine.backends.families import Codec


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    fragile: bool
    """Whether it is masked from the first attempt."""


# A name reads as a noun, and a bracketed number survives models that transliterate names.
STYLES = ("Z{}", "[{}]")
PLACEHOLDER = {"Z{}": regex.compile(r"(?<![A-Za-z])[Zz] ?(\d+)"), "[{}]": regex.compile(r"\[ ?(\d+) ?\]")}

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
ENCLOSED = (
    r"`[^`]{1,300}`|\$\$[^$]{1,500}\$\$|\$[^\s$](?:[^$]{0,300}[^\s$])?\$(?!\d)"
    r"|\\\(.{1,300}?\\\)|\\\[.{1,300}?\\\]"
    r"|\{[^{}]{0,100}\}|(?<=[A-Za-z_])(?:\([^()]{0,80}\)|\[[^\[\]]{0,80}\])|<[A-Za-z]+ [^<>=]{1,30}=[^<>]{1,200}>"
)
CHUNK = regex.compile(rf"(?:{ENCLOSED}|[^\s{UNSPACED}\u3000-\u303f\uff00-\uffef—…“”«»।॥])+|\S")
# Symbols, superscripts, fractions and the letters of mathematics, which tokenizers flatten to plain ones.
SYMBOL = r"\p{Sm}\p{So}\p{No}^`µ\u02b0-\u02b8\u1d2c-\u1d6a\u2070-\u209f\u2100-\u214f\U0001d400-\U0001d7ff"
FRAGILE = regex.compile(rf"[[{SYMBOL}\\{{}}]--[=+°]]|://|^www\.|\w@\w|^\$.+\$", regex.V1)
GREEK = regex.compile(r"\p{Greek}")
IDENTIFIER = regex.compile(
    r"[_=+*#@]|&&|::|[a-z][A-Z]|[A-Za-z]\[|[A-Za-z]\((?!e?s\))|[A-Za-z]\.[a-z]{2}|[a-z]{2}\.[A-Za-z]{2}"
    r"|^--?[A-Za-z]|^[.]{0,2}/\w"
)
OPERATOR = regex.compile(r"[\p{Sm}^*&!/-]{1,3}(?<!^[&!/-]|--|!!)")
OPERAND = regex.compile(r"\p{L}\d?|[-−]?\d+(?:[.,]\d+)*\p{L}?")
LETTER = regex.compile(r"\p{L}")
# Punctuation that some vocabularies lack, and that a plainer mark can stand for.
PLAIN = dict(zip("‘’‚“”„«»–—‐‑", '\'\'\'"""""----', strict=True)) | dict.fromkeys(
    "\u00ad\u200b\u200c\u200d\u2060\ufeff", ""
)


@dataclass(frozen=True, slots=True)
class Masked:
    original: str
    text: str
    """What the model reads."""
    style: str
    hidden: dict[int, str]
    """What each placeholder stands for, by its number."""
    expected: tuple[tuple[str, float], ...]
    """Everything protected, masked or not, and how far along the sentence it stood."""
    has_words: bool
    """Whether anything is left to translate."""

    def restore(self, output: str) -> tuple[str, bool]:
        """The output with everything protected in it, and whether the model itself kept it all."""
        unused = dict(self.hidden)

        def unmask(match: regex.Match[str]) -> str:
            number = int(match[1])
            return unused.pop(number, "") if number in self.hidden else match[0]

        restored = PLACEHOLDER[self.style].sub(unmask, output) if self.hidden else output
        intact = True
        seen: Counter[str] = Counter()
        for content, position in self.expected:
            seen[content] += 1
            if len(_occurrence(content).findall(restored)) < seen[content]:
                restored, intact = _insert(content, restored, position, self.expected), False
        return restored, intact


def mask(text: str, codec: Codec, *, everything: bool = False, style: str = STYLES[0]) -> Masked:
    spans = find(text, codec)
    return _mask(text, spans, [span for span in spans if everything or span.fragile], codec, style)


def protect_pair(source: str, target: str, codec: Codec) -> tuple[str, str]:
    """A training pair as drafting will present it. What the translator did not copy is left unmasked."""
    spans = find(source, codec)
    numbers = _free_numbers(f"{source} {target}", STYLES[0])
    places: dict[Span, tuple[int, int]] = {}
    # Longest first, or `x^2` could take the place of `x^2+1`.
    for span in sorted((span for span in spans if span.fragile), key=lambda span: span.start - span.end):
        for match in _occurrence(source[span.start : span.end]).finditer(target):
            if all(match.end() <= start or end <= match.start() for start, end in places.values()):
                places[span] = match.span()
                break
    names = {span: STYLES[0].format(next(numbers)) for span in spans if span in places}
    return (
        _readable(_replace(source, {(span.start, span.end): name for span, name in names.items()}), codec),
        _replace(target, {places[span]: name for span, name in names.items()}),
    )


def find(text: str, codec: Codec) -> list[Span]:
    """What must come through unchanged, in order. A formula with spaces in it is one span."""
    spans: list[Span] = []
    previous: Span | None = None
    after_operator = False
    for chunk in CHUNK.finditer(text):
        start, end = _trim(text, *chunk.span())
        content = text[start:end]
        here = Span(start, end, _is_fragile(content, codec))
        is_operator = bool(OPERATOR.fullmatch(content))
        is_protected = here.fragile or is_operator or bool(IDENTIFIER.search(content))
        is_term = is_protected or bool(OPERAND.fullmatch(content))
        if previous and is_term and (is_operator or after_operator) and text[previous.end : start].isspace():
            if spans and spans[-1] == previous:
                spans.pop()
            here, is_protected = Span(previous.start, end, fragile=True), True
        if is_protected:
            spans.append(here)
        previous, after_operator = (here if is_term else None), is_operator
    return spans


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    """Leaves out the sentence's own punctuation: the brackets in `(see f(x)).`, but not those of `f(x)`."""
    while start < end:
        content = text[start:end]
        first, last = content[0], content[-1]
        surplus = sum(map(content.count, "([")) - sum(map(content.count, ")]"))
        if last in ".,;:!?" or (last in ")]" and surplus < 0):
            end -= 1
        elif last in "\"'’" and (first == last or content.count(last) % 2):
            start, end = start + (first == last and len(content) > 1), end - 1
        elif first in "\"'‘¿¡" or (first in "([" and surplus > 0):
            start += 1
        elif first + last in {"()", "[]"} and not any(map(content[1:-1].count, "()[]")):
            start, end = start + 1, end - 1
        elif content.endswith(("'s", "’s")):
            end -= 2
        else:
            break
    return start, end


def _is_fragile(content: str, codec: Codec) -> bool:
    if FRAGILE.search(content) or (GREEK.search(content) and languages.script(codec.source) != "Grek"):
        return True
    return not all(codec.can_read(char) or char in PLAIN for char in content)


def _mask(text: str, spans: list[Span], chosen: list[Span], codec: Codec, style: str) -> Masked:
    numbered = dict(zip(chosen, _free_numbers(text, style), strict=False))
    shown = _replace(text, {(span.start, span.end): style.format(n) for span, n in numbered.items()})
    return Masked(
        original=text,
        text=_readable(shown, codec),
        style=style,
        hidden={number: text[span.start : span.end] for span, number in numbered.items()},
        expected=tuple((text[span.start : span.end], span.start / len(text)) for span in spans),
        has_words=bool(LETTER.search(_replace(text, {(span.start, span.end): "" for span in spans}))),
    )


def _free_numbers(text: str, style: str) -> Iterator[int]:
    taken = {int(number[:9]) for number in PLACEHOLDER[style].findall(text)}
    return (number for number in itertools.count(1) if number not in taken)


def _replace(text: str, replacements: dict[tuple[int, int], str]) -> str:
    for (start, end), replacement in sorted(replacements.items(), reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def _readable(text: str, codec: Codec) -> str:
    if text.isascii():
        return text
    return "".join(PLAIN[char] if char in PLAIN and not codec.can_read(char) else char for char in text)


def _occurrence(content: str) -> regex.Pattern[str]:
    """Matches `content`, but not as part of a longer name."""
    before = "(?<![A-Za-z0-9_])" if content[0].isalnum() else ""
    after = "(?![A-Za-z0-9_])" if content[-1].isalnum() else ""
    return regex.compile(before + regex.escape(content) + after)


def _insert(content: str, text: str, position: float, others: tuple[tuple[str, float], ...]) -> str:
    """Puts `content` between the two words nearest to where it stood in the source."""
    taken = [match.span() for other, _ in others for match in _occurrence(other).finditer(text)]
    gaps = [0, *(match.start() for match in regex.finditer(" ", text)), len(text.rstrip(".!?।。"))]
    free = [gap for gap in gaps if not any(start < gap < end for start, end in taken)]
    gap = min(free, key=lambda gap: abs(gap - position * len(text)))
    return f"{text[:gap]} {content}{text[gap:]}".strip() if gap else f"{content} {text}".strip()
