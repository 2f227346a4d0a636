"""How one text gets a sound draft from a model that drops, invents and repeats things.

Each step is a generator that yields the attempts it wants decoded and is sent their outputs.
That lets it read as a plain procedure, while the attempts of many texts share a batch.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

import regex

from mtengine import languages, protection
from mtengine.backends import cutting, spelling
from mtengine.backends.engine import FLAG_MESSAGES, Draft
from mtengine.backends.families import Codec
from mtengine.backends.runner import GREEDY, Decoding
from mtengine.checks import output as checks
from mtengine.protection import Masked

MAX_SENTENCE_TOKENS = 128
MIN_TOKENS_TO_HALVE = 10
CAUTIOUS = Decoding(beam_size=4, repetition_penalty=1.2, no_repeat_ngram_size=6, forbid_unknown=True)
WORST_FIRST = (*FLAG_MESSAGES, "")
# Brackets round a sound cue, music notes, and the dash or arrows that mark a new speaker.
FRAME = regex.compile(
    r"(?|(\[)([^\[\]]*)(\])|(\()([^()]*)(\))|((?:[♪♫]\s*|(?:[-–—]|>>)\s+)++)(.*?)(\s*[♪♫]*))", regex.DOTALL
)


@dataclass(frozen=True, slots=True)
class Attempt:
    text: str
    decoding: Decoding = GREEDY


Drafting = Generator[list[Attempt], list[list[int]], Draft]


def draft_text(text: str, codec: Codec) -> Drafting:
    return _joined(cutting.sentences(text, codec), codec, may_halve=True)


def _joined(parts: Sequence[str], codec: Codec, *, may_halve: bool) -> Drafting:
    drafts = yield from _side_by_side([_draft_part(part, codec, may_halve=may_halve) for part in parts])
    space = " " if languages.uses_spaces(codec.target) else ""
    flag = min((draft.flag for draft in drafts), key=WORST_FIRST.index, default="")
    return Draft(space.join(draft.text for draft in drafts if draft.text), flag)


def _draft_part(part: str, codec: Codec, *, may_halve: bool) -> Drafting:
    masked = protection.mask(part, codec)
    if not masked.has_words:
        return Draft(part)
    if framed := FRAME.fullmatch(part):
        return (yield from _draft_framed(*framed.groups(), codec=codec))
    if _tokens(masked, codec) > MAX_SENTENCE_TOKENS and (halves := cutting.halves(part, codec)):
        return (yield from _joined(halves, codec, may_halve=may_halve))
    return (yield from _draft_sentence(masked, codec, may_halve=may_halve))


def _draft_framed(opening: str, inside: str, closing: str, *, codec: Codec) -> Drafting:
    draft = yield from _draft_part(inside.strip(), codec, may_halve=True)
    if draft.flag in {"empty", "looping", "too_long"}:
        draft = replace(draft, text=inside)
    words = draft.text if inside.rstrip().endswith(".") else draft.text.removesuffix(".")
    return replace(draft, text=opening + words + closing)


def _draft_sentence(masked: Masked, codec: Codec, *, may_halve: bool) -> Drafting:
    best = yield from _attempt(masked, GREEDY, codec)
    for retry in _retries(masked, best.flag, codec, may_halve=may_halve) if best.flag else ():
        best = max(best, (yield from retry), key=lambda draft: WORST_FIRST.index(draft.flag))
        if not best.flag:
            break
    return best


def _retries(masked: Masked, flag: str, codec: Codec, *, may_halve: bool) -> Generator[Drafting, None, None]:
    """The cheapest likely cure first."""
    if flag == "misplaced":
        yield _attempt(protection.mask(masked.original, codec, protection.BRACKETS), GREEDY, codec)
    if flag in {"empty", "wrong_script", "looping", "too_long", "lost_letter"}:
        yield _attempt(masked, CAUTIOUS, codec)
    long_enough = _tokens(masked, codec) >= MIN_TOKENS_TO_HALVE
    if may_halve and long_enough and (halves := cutting.halves(masked.original, codec)):
        yield _joined(halves, codec, may_halve=False)


def _attempt(masked: Masked, decoding: Decoding, codec: Codec) -> Drafting:
    [ids] = yield [Attempt(masked.text, decoding)]
    output = codec.decode_with_gaps(ids)
    restored, intact = masked.restore(spelling.close_gaps(output))
    faults = {
        "empty": checks.is_empty(masked.text, output),
        "wrong_script": checks.wrong_script(masked.text, output, codec.target),
        "looping": checks.loops(masked.text, output),
        "too_long": checks.is_too_long(masked.text, output),
        "too_short": checks.is_too_short(masked.text, output) or codec.vocabulary.end not in ids,
        "lost_number": checks.loses_a_large_number(masked.text, output),
        "misplaced": not intact,
        "lost_letter": spelling.GAP in output,
    }
    return Draft(restored, next((flag for flag in FLAG_MESSAGES if faults[flag]), ""))


def _tokens(masked: Masked, codec: Codec) -> int:
    return len(codec.vocabulary.read(masked.text))


def _side_by_side(steps: list[Drafting]) -> Generator[list[Attempt], list[list[int]], list[Draft]]:
    """Advances several draftings together, so that the sentences of a long text do not queue in turn."""
    drafts: dict[int, Draft] = {}
    replies: dict[int, list[list[int]] | None] = dict.fromkeys(range(len(steps)))
    while True:
        asked: dict[int, list[Attempt]] = {}
        for index, reply in replies.items():
            try:
                asked[index] = next(steps[index]) if reply is None else steps[index].send(reply)
            except StopIteration as stop:
                drafts[index] = stop.value
        if not asked:
            return [drafts[index] for index in range(len(steps))]
        outputs = iter((yield [attempt for attempts in asked.values() for attempt in attempts]))
        replies = {index: [next(outputs) for _ in attempts] for index, attempts in asked.items()}
