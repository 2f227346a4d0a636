"""Fills lectures from their existing translations, re-cues them, and counts what meets the limits.

    python -m benchmarks.recueing FOLDER [--target fr]

FOLDER holds `index.tsv`, and subtitles of the same names in `en/` and in the target's folder.
If it has `en-fr.SPLIT.tsv.gz`, with a `doc` column, the filled texts are compared with those pairs.
"""

import argparse
import csv
import gzip
import time
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from mtengine import formats
from mtengine.alignment.by_time import fill
from mtengine.cues import Cue, Segment, Transcript
from mtengine.errors import InputError
from mtengine.recueing import Limits, faults, recue
from mtengine.recueing.timeline import times
from mtengine.segmentation import segment
from mtengine.text import comparable

SPLITS = ("train", "dev", "test")
COLUMNS = {
    "Line limits": ("lines met", "cues"),
    "Duration": ("duration met", "cues"),
    "Reading speed": ("speed met", "cues"),
    "Reading speed of the source": ("source speed met", "source cues"),
    "Within source cues": ("within cues", "sentences"),
    "Within own times": ("within own", "sentences"),
    "Source starts kept": ("kept", "starts"),
    "Filled as in the pairs": ("pairs agreed", "pairs"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure filling by time and re-cueing.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--target", default="fr")
    options = parser.parse_args()
    totals = measure(options.folder, options.target)
    print(f"| Split | Lectures | Sentences | Cues | {' | '.join(COLUMNS)} |\n{'|---' * (4 + len(COLUMNS))}|")
    for split in (*SPLITS, "all"):
        counts = totals[split]
        shares = [f"{counts[part] / counts[of]:.2%}" if counts[of] else "" for part, of in COLUMNS.values()]
        sizes = [str(counts[name]) for name in ("lectures", "sentences", "cues")]
        print(f"| {' | '.join([split, *sizes, *shares])} |")
    counts = totals["all"]
    for step in ("fill", "recue"):
        print(f"{step}: {counts[step] / max(1, counts['sentences']):.0f} ms of CPU for 1,000 sentences")


def measure(folder: Path, target: str) -> dict[str, Counter[str]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    pairs = _pairs(folder, target)
    for row in _rows((folder / "index.tsv").read_text()):
        try:
            found = [
                _read(path) for each in ("en", target) for path in (folder / each).glob(f"{row['doc']}.*")
            ]
        except InputError as refusal:
            print(f"Left out: {refusal}")
            continue
        if len(found) == 2:
            counts = _lecture(found[0], found[1], target, pairs[row["doc"]])
            totals[row["split"]].update(counts)
            totals["all"].update(counts)
    return totals


def _lecture(source: Transcript, existing: Transcript, target: str, pairs: dict[str, str]) -> Counter[str]:
    segments, limits = segment(source.cues, "en"), Limits.default(target)
    started = time.process_time_ns() // 1000
    texts = fill(segments, existing.cues, target)
    filled = time.process_time_ns() // 1000
    cues = recue(source, segments, texts, target).cues
    counts = Counter(
        lectures=1, cues=len(cues), fill=filled - started, recue=time.process_time_ns() // 1000 - filled
    )
    for cue in cues:
        broken = faults([cue], limits).keys()
        counts["lines met"] += not broken & {"line_length", "lines"}
        counts["duration met"] += not broken & {"min_ms", "max_ms"}
        counts["speed met"] += "characters_a_second" not in broken
    counts["source cues"] = len(source.cues)
    counts["source speed met"] = len(source.cues) - faults(source.cues, limits)["characters_a_second"]
    used = {span.cue for each, text in zip(segments, texts, strict=True) if text for span in each.spans}
    starts = {source.cues[index].start_ms for index in used}
    counts.update(starts=len(starts), kept=len(starts & {cue.start_ms for cue in cues}))
    return counts + _timing(source, segments, texts, cues) + _agreement(segments, texts, pairs)


def _timing(
    source: Transcript, segments: Sequence[Segment], texts: list[str], cues: Sequence[Cue]
) -> Counter[str]:
    counts = Counter(sentences=sum(map(bool, texts)))
    for each, (start, end) in shown_times(segments, texts, cues):
        own = [times(source.cues[span.cue]) for span in each.spans]
        counts["within cues"] += min(own)[0] <= start and end <= max(last for _, last in own)
        counts["within own"] += (each.start_ms or 0) <= start and end <= (each.end_ms or 0)
    return counts


def shown_times(
    segments: Sequence[Segment], texts: Sequence[str], cues: Sequence[Cue]
) -> Iterator[tuple[Segment, tuple[int, int]]]:
    """When each translation is on screen, found from the cues' text alone. One not found is not yielded."""
    squeezed = ["".join(cue.text.split()) for cue in cues]
    whole, ends = "".join(squeezed), list(accumulate(map(len, squeezed)))
    position = 0
    for each, text in zip(segments, ("".join(text.split()) for text in texts), strict=True):
        if text and (found := whole.find(text, position, position + len(text) + 2000)) >= 0:
            position = found + len(text)
            showing = [
                times(cue) for cue in cues[bisect_right(ends, found) : bisect_left(ends, position) + 1]
            ]
            yield each, (min(showing)[0], max(end for _, end in showing))


def _agreement(segments: Sequence[Segment], texts: list[str], pairs: dict[str, str]) -> Counter[str]:
    """Of the pairs whose source is a run of up to three segments, how many were given the same words."""
    counts: Counter[str] = Counter()
    for first in range(len(segments)):
        for last in range(first + 1, min(first + 3, len(segments)) + 1):
            if expected := pairs.get(comparable(" ".join(each.text for each in segments[first:last]))):
                counts["pairs"] += 1
                counts["pairs agreed"] += comparable(" ".join(texts[first:last])) == expected
    return counts


def _pairs(folder: Path, target: str) -> dict[str, dict[str, str]]:
    """For each lecture, the translations of the sources that occur in it once."""
    rows = [
        row
        for path in folder.glob(f"en-{target}.*.tsv.gz")
        for row in _rows(gzip.decompress(path.read_bytes()).decode())
    ]
    pairs: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        source = comparable(row["en"])
        pairs[row["doc"]][source] = "" if source in pairs[row["doc"]] else comparable(row[target])
    return pairs


def _rows(table: str) -> Iterator[dict[str, str]]:
    return csv.DictReader(table.split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE)


def _read(path: Path) -> Transcript:
    return formats.read(path.read_bytes(), path.name)


if __name__ == "__main__":
    main()
