"""Times for a document that has them only at its marks."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from mtengine.cues import Cue
from mtengine.formats.prose.layout import quoted
from mtengine.formats.prose.marks import Mark
from mtengine.formats.prose.passages import Passage

# Rates are in characters a second.
USUAL_RATE = 14
SLOWEST_RATE, FASTEST_RATE = 4, 25
IMPOSSIBLE_RATE = 60
SLACK_CHARACTERS = 500
"""Transcribers put a mark between paragraphs, and not at the very word."""
LONGEST_SILENCE_MS = 20 * 60_000
LOOK_BACK = 8


@dataclass(frozen=True, slots=True)
class Anchor:
    offset: int
    """The characters before it."""
    ms: int
    mark: Mark | None = None


@dataclass(frozen=True, slots=True)
class Chain:
    """Anchors that agree with each other, from the last one back."""

    last: Anchor
    earlier: "Chain | None" = None
    score: tuple[int, float] = (0, 0)
    """More anchors win. Among as many, those nearest to the usual pace of speech do."""


def estimate(passages: list[Passage]) -> tuple[tuple[Cue, ...], list[str]]:
    """The cues, and remarks on marks that could not be used."""
    offsets = list(accumulate((len(passage.text) for passage in passages), initial=0))
    placed = [(at, mark) for at, passage in zip(offsets, passages, strict=False) for mark in passage.marks]
    readable = [Anchor(at, ms, mark) for at, mark in placed if (ms := mark.ms) is not None]
    anchors = _without_last_typo(_longest_chain(readable))
    times = _times(offsets, anchors) if readable else [None] * len(offsets)
    cues = tuple(map(_cue, passages, times, times[1:]))
    used = {anchor.ms for anchor in anchors}
    unused = [mark.written for _, mark in placed if mark.ms not in used]
    remark = f"Not used to estimate times, being mistyped or out of order: {quoted(unused)}."
    return cues, [remark] if unused else []


def _longest_chain(anchors: list[Anchor]) -> list[Anchor]:
    """One mistyped time must not cost all the good ones after it."""
    chains = [Chain(Anchor(0, 0))]
    best = chains[0]
    for anchor in anchors:
        options = [chain for chain in (chains[0], best, *chains[-LOOK_BACK:]) if _follows(anchor, chain.last)]
        if options:
            earlier = max(options, key=lambda chain: _score(chain, anchor))
            chains.append(Chain(anchor, earlier, _score(earlier, anchor)))
            best = max(best, chains[-1], key=lambda chain: chain.score)
    kept: list[Anchor] = []
    link: Chain | None = best
    while link:
        kept.append(link.last)
        link = link.earlier
    return kept[::-1]


def _follows(anchor: Anchor, earlier: Anchor) -> bool:
    seconds = (anchor.ms - earlier.ms) / 1000
    return seconds > 0 and anchor.offset - earlier.offset <= seconds * IMPOSSIBLE_RATE + SLACK_CHARACTERS


def _score(chain: Chain, anchor: Anchor) -> tuple[int, float]:
    return chain.score[0] + 1, chain.score[1] - abs(_unspoken_ms(chain.last, anchor))


def _unspoken_ms(earlier: Anchor, anchor: Anchor) -> float:
    return anchor.ms - earlier.ms - (anchor.offset - earlier.offset) * 1000 / USUAL_RATE


def _without_last_typo(anchors: list[Anchor]) -> list[Anchor]:
    """No later mark can show up the last one, but the steady pace of the others can."""
    steady = len(anchors) > 4 and _pace(anchors[-2]) >= SLOWEST_RATE
    return anchors[:-1] if steady and _unspoken_ms(*anchors[-2:]) > LONGEST_SILENCE_MS else anchors


def _pace(anchor: Anchor) -> float:
    return anchor.offset * 1000 / anchor.ms if anchor.ms else 0


def _times(offsets: list[int], anchors: list[Anchor]) -> list[int | None]:
    last = anchors[-1]
    rate = _pace(last) if last.ms >= 60_000 and SLOWEST_RATE <= _pace(last) <= FASTEST_RATE else USUAL_RATE
    beyond = offsets[-1] - last.offset + 1
    anchors = [*anchors, Anchor(last.offset + beyond, last.ms + round(beyond * 1000 / rate))]
    places = [anchor.offset for anchor in anchors]
    times: list[int | None] = []
    for offset in offsets:
        index = bisect_right(places, offset)
        before, after = anchors[index - 1], anchors[index]
        share = (offset - before.offset) / (after.offset - before.offset)
        times.append(before.ms + round((after.ms - before.ms) * share))
    return times


def _cue(passage: Passage, start_ms: int | None, end_ms: int | None) -> Cue:
    extras = {
        "paragraph": "1" if passage.starts_paragraph else "",
        "slides": " ".join(mark.time for mark in passage.marks if mark.is_slide and mark.time),
        "speaker": passage.speaker,
    }
    return Cue(passage.text, start_ms, end_ms, {key: value for key, value in extras.items() if value})
