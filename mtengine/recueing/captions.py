"""Cues in the making, and how they become a transcript's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from mtengine.cues import Cue, Transcript
from mtengine.recueing.timeline import Sentence

INHERITED = ("settings", "style")


@dataclass(slots=True)
class Caption:
    start: int
    end: int
    cue: int
    """The source cue whose place it takes."""
    run: int
    width: int
    """Of the translation, which is what has to be read."""
    tracks: list[list[tuple[Sentence, str]]]
    """The lines of the translation and, if bilingual, of the source, each with the sentence that ends it."""
    shares: list[tuple[Sentence, list[str]]]
    """Each sentence in it, with its own part of the translation's lines."""

    @property
    def duration(self) -> int:
        return self.end - self.start


def to_cue(caption: Caption, sources: Sequence[Cue]) -> Cue:
    lines = [line for track in caption.tracks for line in track]
    extras = sources[caption.cue].extras
    if extras:
        extras = {key: extras[key] for key in INHERITED if key in extras}
    speakers = [sentence.speaker for sentence, _ in lines]
    if any(speakers):
        extras = extras | {"speaker": "\n".join(speakers) if len(set(speakers)) > 1 else speakers[0]}
    return Cue("\n".join([text for _, text in lines]), caption.start, caption.end, extras or {})


def assemble(source: Transcript, cues: list[tuple[int, Cue]]) -> Transcript:
    """`cues`, each with the number of its source, in order of time and with identifiers and notes."""
    cues = sorted(cues, key=lambda pair: pair[1].start_ms or 0)
    if not any("id" in cue.extras or "notes" in cue.extras for cue in source.cues):
        return replace(source, cues=tuple([cue for _, cue in cues]))
    after_the_last = source.cues[max((index for index, _ in cues), default=-1) + 1 :]
    footer = _notes([*(cue.extras.get("notes") for cue in after_the_last), source.extras.get("footer")])
    extras = source.extras | {"footer": footer} if footer else source.extras
    return replace(source, cues=tuple(_labelled(cues, source.cues)), extras=extras)


def _labelled(cues: list[tuple[int, Cue]], sources: Sequence[Cue]) -> Iterator[Cue]:
    """An identifier goes to the first cue made from its own. A note whose cue is gone moves to the next."""
    used, noted = {""}, 0
    for index, cue in cues:
        extras = {key: value for key, value in cue.extras.items() if key not in ("id", "notes")}
        if (identifier := sources[index].extras.get("id", "")) not in used:
            extras["id"] = identifier
        if notes := _notes(each.extras.get("notes") for each in sources[noted : index + 1]):
            extras["notes"] = notes
        used.add(identifier)
        noted = max(noted, index + 1)
        yield Cue(cue.text, cue.start_ms, cue.end_ms, extras)


def _notes(notes: Iterable[str | None]) -> str:
    return "\n\n".join(filter(None, notes))
