"""Captioners' marks: `(door closes)`, `♪`, `- `, `>>`, `[Instructor]`, `STUDENT:`.

Lectures are full of look-alikes, such as `x[i]`, `[CLS]` and `- 1/n`. In doubt, a mark is speech.
"""

from collections.abc import Iterator
from enum import Enum, auto

import regex

from mtengine.segmentation.punctuation import has_stop


class Kind(Enum):
    SPEECH = auto()
    SOUND = auto()
    SPEAKER = auto()


ROLES = (
    r"(?:instructor|narrator|professor|lecturer|teacher|students?|audience|speaker|presenter|host)(?: \d+)?"
)
CANDIDATE = regex.compile(
    r"(?<!\S)(?:"
    r"(?P<bracket>\[[^\[\]]{1,80}\]|\([^()]{1,80}\)|（[^（）]{1,80}）|【[^【】]{1,80}】):?(?!\S)"
    r"|(?P<notes>^[♪♫♬].*[♪♫♬]$|[♪♫♬]+(?: [♪♫♬]+)*(?!\S))"
    r"|(?P<arrows>>>(?!\S))"
    r"|(?P<dash>[-–—](?= *[\p{L}\[(¿¡«\"“]))"
    r"|(?P<name>\p{Lu}[\p{Lu}.'-]{2,20}(?: [\p{Lu}\d][\p{Lu}.'-]{0,20}){0,2}:(?!\S))"
    rf"|(?P<role>(?=\p{{Lu}})(?i:{ROLES}) ?:(?!\d))"
    r")",
    regex.MULTILINE,
)
SOUND_WORD = regex.compile(
    r"\b(?:music|musique|musik|música|applause|applaudissements|laugh(?:s|ter|ing)|rires?|inaudible"
    r"|silence|cough(?:s|ing)|sighs|chuckles|crosstalk|whoosh\w*|blank_audio)\b|संगीत|音乐",
    regex.IGNORECASE,
)
SOMETHING_HAPPENS = regex.compile(r"(?:\p{Ll}{4,} ){0,2}\p{Ll}{3,}ing|(?:\p{Ll}{4,} ){1,2}\p{Ll}{3,}s")
ROLE = regex.compile(ROLES, regex.IGNORECASE)
NAME = regex.compile(r"\p{Lu}\p{Ll}[\p{L}.'-]*(?: [\p{Lu}\d][\p{L}.'-]*){0,2}")
DESCRIPTION = regex.compile(r"(?=.*[\p{L}\p{M}]{3}|.*\p{Han})[\p{L}\p{M}\s.,'’…!-]+", regex.DOTALL)
MODEL_TOKENS = frozenset({"CLS", "SEP", "MASK", "PAD", "UNK", "BOS", "EOS"})
HEADINGS = frozenset(
    {"NOTE", "TODO", "TIP", "HINT", "WARNING", "ERROR", "EXAMPLE", "STEP", "INPUT", "OUTPUT"}
)
STARTS_SENTENCE = regex.compile(r"\s*(?:[-–—] ?|>> )?(?:[\[(¿¡«\"“]|\p{Lu}|\p{Lo})")
STARTS_SPEECH = regex.compile(
    r" *(?:[\[(]\p{L}{3}|[¿¡«\"“]|\p{Lo}|\p{Lu}[\p{Ll}'’]|[IAÀ] \p{L}{2}|\p{Lu}{2})"
)
STARTS_WORD = regex.compile(r" +\p{L}{2,}\b(?!\()")


def find_marks(text: str, between_sentences: bool, in_document: bool) -> Iterator[tuple[Kind, int, int]]:
    """All of `text`, in parts. `between_sentences` says how the speech before it ended."""
    position = 0
    for found in CANDIDATE.finditer(text):
        before = text[position : found.start()].rstrip()
        after_a_stop = has_stop(before) if before else between_sentences
        kind = (
            _kind_in_document(found, text, after_a_stop) if in_document else _kind(found, text, after_a_stop)
        )
        if kind is not Kind.SPEECH:
            yield Kind.SPEECH, position, found.start()
            yield kind, found.start(), found.end()
            between_sentences = kind is Kind.SPEAKER or after_a_stop
            position = found.end()
    yield Kind.SPEECH, position, len(text)


def _kind(found: regex.Match[str], text: str, between_sentences: bool) -> Kind:
    if found["notes"]:
        return Kind.SOUND
    if found["bracket"]:
        return _bracket_kind(found, text, between_sentences)
    return Kind.SPEAKER if _changes_speaker(found, text, between_sentences) else Kind.SPEECH


def _kind_in_document(found: regex.Match[str], text: str, between_sentences: bool) -> Kind:
    """Prose has asides, headings and dashes where captions have sounds and speakers."""
    kind = _kind(found, text, between_sentences)
    if found["bracket"] and kind is Kind.SOUND:
        inside = found["bracket"][1:-1].strip()
        named = SOUND_WORD.search(inside) if found["bracket"][0] == "[" else SOUND_WORD.fullmatch(inside)
        return kind if named else Kind.SPEECH
    if found["dash"] and not (between_sentences and _opens_line(found, text)):
        return Kind.SPEECH
    return kind


def _opens_line(found: regex.Match[str], text: str) -> bool:
    return text[found.start() - 1 : found.start()] in ("", "\n")


def _changes_speaker(found: regex.Match[str], text: str, between_sentences: bool) -> bool:
    opens_line = _opens_line(found, text)
    if found["arrows"] or found["role"]:
        return between_sentences or opens_line
    if found["name"]:
        name = found["name"][:-1]
        named = (
            between_sentences and name.split()[0] not in HEADINGS and STARTS_SENTENCE.match(text, found.end())
        )
        return bool(named or (ROLE.fullmatch(name) and (opens_line or between_sentences)))
    if STARTS_SPEECH.match(text, found.end()):
        return between_sentences or opens_line
    return between_sentences and opens_line and bool(STARTS_WORD.match(text, found.end()))


def _bracket_kind(found: regex.Match[str], text: str, between_sentences: bool) -> Kind:
    inside, square = found["bracket"][1:-1].strip(), found["bracket"][0] == "["
    if square and ROLE.fullmatch(inside):
        return Kind.SPEAKER
    if inside in MODEL_TOKENS or not DESCRIPTION.fullmatch(inside):
        return Kind.SPEECH
    words = len(inside.split())
    if words <= 4 and SOUND_WORD.search(inside):
        return Kind.SOUND
    sentence_follows = STARTS_SENTENCE.match(text, found.end())
    if square and NAME.fullmatch(inside) and sentence_follows:
        return Kind.SPEAKER
    ends_line = text[found.end() : found.end() + 1] in ("", "\n")
    alone = _opens_line(found, text) and ends_line
    # `(We will come back to this.)` is said aloud; `(door closes)` is not.
    aside = words > 6 or (not square and has_stop(inside))
    stands_apart = between_sentences and (ends_line or sentence_follows)
    interrupts = alone and (square or SOMETHING_HAPPENS.fullmatch(inside))
    return Kind.SOUND if (stands_apart or interrupts) and not aside else Kind.SPEECH
