"""How one translation's segments lie on the transcript's sentences, once some are split or joined."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import astuple

from django.db.models import Q

from annotation.models import Cue, Segment, Transcript, Translation, Unit
from mtengine import cues
from mtengine.alignment import places, versions
from mtengine.alignment.recutting import Part, Source

Place = tuple[int, int]
"""A sentence's position, and an offset in its text."""
Move = Callable[[Place], Place]


class Sentences:
    """A transcript's sentences, or those within `positions`, ready to be cut."""

    def __init__(self, transcript: Transcript, positions: Sequence[int] = ()) -> None:
        self._transcript = transcript
        segments, all_cues = transcript.current_segments(), Cue.objects.filter(transcript=transcript)
        if positions:
            segments = segments.filter(position__range=(min(positions), max(positions)))
        rows = list(segments.values_list("position", "pk", "slide", *Segment.PLAIN))
        self._stored = {row[0]: row[1:3] for row in rows}
        sentences = {row[0]: Segment.plain_from(*row[3:]) for row in rows}
        used = [span.cue for sentence in sentences.values() for span in sentence.spans]
        found = all_cues.filter(position__range=(min(used), max(used)))
        heard = found.values_list("position", "text", "start_ms", "end_ms", "extras")
        language = transcript.lecture.course.source
        self.source = Source({row[0]: cues.Cue(*row[1:]) for row in heard}, sentences, language)

    @classmethod
    def under(cls, *segments: Segment) -> "Sentences":
        return cls(segments[0].transcript, [part.sentence for each in segments for part in each.as_parts()])

    def segment_id(self, parts: Sequence[Part]) -> int:
        """The transcript's own sentence if that is what `parts` make, or else a new segment."""
        if self.source.is_whole(parts):
            return int(self._stored[parts[0].sentence][0])
        made = self.source.segment(parts)
        slides = [self._stored[part.sentence][1] for part in parts if part.start == 0]
        return Segment.objects.create(
            transcript=self._transcript,
            position=parts[0].sentence,
            parts=parts,
            is_listed=False,
            text=made.text,
            start_ms=made.start_ms,
            end_ms=made.end_ms,
            spans=[astuple(span) for span in made.spans],
            slide=next(filter(None, slides), ""),
        ).pk


def on_transcript(translation: Translation, new: Transcript) -> list[tuple[int, str]]:
    """The id and text of each segment that `translation` is to have in a new version of its transcript."""
    listed = list(new.current_segments().values_list("pk", "text"))
    # Those that an upload removed count too, as another may bring them back.
    standing = Q(position__isnull=False) | Q(successor=None)
    units = Unit.with_retired.filter(standing, translation=translation, segment__parts__isnull=False)
    by_version = defaultdict(list)
    for version, parts in units.values_list("segment__transcript", "segment__parts"):
        by_version[version].append(parts or [])
    if not by_version:
        return listed
    texts, present = [text for _, text in listed], set(_texts(translation.transcript_id))
    cuts, joins = set[Place](), set[int]()
    for version, segments in by_version.items():
        old = _texts(version)
        heirs = versions.heirs(old, texts)
        if version != translation.transcript_id:
            heirs = {n: heir for n, heir in heirs.items() if old[n] == texts[heir] and old[n] not in present}
        old_cuts, old_joins = _edges(segments)
        cuts |= {(heirs[n], places.moved(old[n], texts[heirs[n]], at)) for n, at in old_cuts if n in heirs}
        joins |= {heirs[n] for n in old_joins if n in heirs and heirs.get(n - 1) == heirs[n] - 1}
    sentences = Sentences(new)
    source = sentences.source
    return [(sentences.segment_id(parts), source.text(parts)) for parts in source.arrange(cuts, joins)]


def after_fix(translation: Translation, fixed: Collection[int], move: Move) -> list[tuple[int, str]]:
    """The same, once the sentences at these positions of its own transcript have been fixed."""
    rows = translation.units.filter(segment__parts__isnull=False).values_list("segment", "segment__parts")
    own = [(pk, parts) for pk, parts in rows if parts]
    cuts, joins = _edges(parts for _, parts in own)
    kept = {tuple(map(tuple, parts)): pk for pk, parts in own if not any(part[0] in fixed for part in parts)}
    sentences = Sentences(translation.transcript)
    return [
        (kept.get(tuple(parts)) or sentences.segment_id(parts), sentences.source.text(parts))
        for parts in sentences.source.arrange(map(move, cuts), joins)
    ]


def _edges(segments: Iterable[Sequence[Sequence[int]]]) -> tuple[set[Place], set[int]]:
    """Where sentences are cut, and which are joined to the one before."""
    cuts, joins = set(), set()
    for (position, start, _), *others in segments:
        if start:
            cuts.add((position, start))
        joins |= {part[0] for part in others}
    return cuts, joins


def _texts(transcript_id: int) -> list[str]:
    return list(Transcript(pk=transcript_id).current_segments().values_list("text", flat=True))
