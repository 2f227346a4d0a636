"""Scores the finding of sentences beside simple baselines, and times it.

    python -m benchmarks.segmentation DATA_FOLDER [--split dev]

DATA_FOLDER holds `lectures/` and `multiparallel/`. A boundary counts only if it is in exactly the right
place, and the end of a document does not count.
"""

import argparse
import csv
import gzip
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, groupby, pairwise
from operator import itemgetter
from pathlib import Path

import regex
import sentencex

from mtengine import languages, text
from mtengine.cues import Cue
from mtengine.segmentation import join_lines, segment
from mtengine.segmentation.learning import samples
from mtengine.segmentation.learning.samples import Sample, Token
from mtengine.segmentation.punctuation import has_stop
from mtengine.segmentation.speech import Word, gap_ms, listen

LINE = regex.compile(r"\S.{0,41}(?!\S)|(?:(?!\s)\X){1,42}")
MS_PER_CHARACTER = 65
PUNCTUATED = 4.5
"""Stops in 100 words, in a lecture that someone has punctuated throughout."""
OPENERS = {"so": 2.0, "okay": 2.0, "ok": 2.0, "now": 1.2, "but": 1.6, "and": 0.9, "because": 0.7, "then": 0.4}
OPENERS |= dict.fromkeys(["if", "this", "here", "let's", "we", "i", "it's", "there's", "that's"], 0.5)
DANGLING = frozenset(
    """a an and are as at be because but by can for from have i if in into is my of on or our so that the
    then to very we when where which will with you your""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Case:
    cues: Sequence[Cue]
    ends: set[int]
    """Where the sentences end, in characters other than spaces."""
    language: str


Method = Callable[[Sequence[Cue], str], Iterable[int]]


def f1(method: Method, cases: Iterable[Case]) -> float:
    right = total = 0
    for case in cases:
        last = {max(case.ends)}
        found, true = set(method(case.cues, case.language)) - last, case.ends - last
        right, total = right + len(found & true), total + len(found) + len(true)
    return 2 * right / total


def _ends(texts: Iterable[str]) -> list[int]:
    return list(accumulate(len("".join(each.split())) for each in texts))


def ours(cues: Sequence[Cue], language: str) -> Iterator[int]:
    before = [0, *_ends(cue.text for cue in cues)]
    for last in (each.spans[-1] for each in segment(cues, language)):
        yield before[last.cue] + _ends([cues[last.cue].text[: last.end]])[0]


def every_cue(cues: Sequence[Cue], language: str) -> list[int]:
    return _ends(cue.text for cue in cues)


def by_sentencex(cues: Sequence[Cue], language: str) -> list[int]:
    lines = [line for cue in cues for line in cue.text.splitlines()]
    return _ends(sentencex.segment(language, join_lines(lines, language)))


def by_rules(cues: Sequence[Cue], language: str) -> list[int]:
    """Cuts at every clear pause, and else into about 20 words, by pauses and two lists of English words."""
    pieces = (piece for turn in listen(cues).turns for piece in _rule_pieces(turn, cues))
    return _ends("".join(word.text for word in piece) for piece in pieces)


def _rule_pieces(words: list[Word], cues: Sequence[Cue]) -> Iterator[list[Word]]:
    scores, pauses = [0.0], [0]
    for index, (before, after) in enumerate(pairwise(words), 1):
        scores.append(OPENERS.get(after.text, 0) - 2.5 * (before.text in DANGLING))
        if before.cue != after.cue:
            first, second = cues[before.cue], cues[after.cue]
            spare = (second.start_ms or 0) - (first.start_ms or 0) - MS_PER_CHARACTER * len(first.text)
            scores[-1] += 0.6 + 2.5 * min(1, max(0, gap_ms(first, second), spare / 3) / 1500)
            if gap_ms(first, second) >= 1500 and before.text not in DANGLING and index - pauses[-1] >= 4:
                pauses.append(index)
    for start, end in pairwise([*pauses, len(words)]):
        while end - start > 40:
            places = range(start + 4, min(end - 3, start + 41))
            cut = -max((scores[at] - ((at - start - 20) / 15) ** 2, -at) for at in places)[1]
            yield words[start:cut]
            start = cut
        yield words[start:end]


LAYOUTS: dict[str, Callable[[list[Token]], Sample]] = {
    "own cues": samples.as_captioned,
    "full lines": lambda words: samples.reflowed(words, 76),
    "full lines that touch": lambda words: samples.touching(samples.reflowed(words, 76)),
    "one paragraph": samples.as_paragraph,
}


def unpunctuated(folder: Path, splits: Iterable[str], language: str, layout: str) -> Iterator[Case]:
    """The punctuated lectures of a set, without their punctuation and capitals."""
    for split in splits:
        for row, cues in samples.lectures(folder, split, language):
            if float(row.get("en_stops_per_100_words", PUNCTUATED)) >= PUNCTUATED:
                sample = LAYOUTS[layout](samples.tokens(cues, language))
                ends = _ends(word for cue in sample.cues for word in cue.text.split())
                yield Case(sample.cues, set(compress(ends, sample.ends)), language)


def documents(path: Path) -> dict[str, list[list[str]]]:
    """For each language, the rows of each document."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    grouped = [list(group) for _, group in groupby(rows, itemgetter("doc"))]
    tags = [name for name in rows[0] if name not in ("doc", "line")]
    return {tag: [[row[tag] for row in group] for group in grouped] for tag in tags}


def wrapped(rows: list[str], language: str) -> Case:
    """Full cues of two lines, with no pause to give a sentence away."""
    lines = LINE.findall(("" if language in ("zh", "ja") else " ").join(rows))
    texts = ["\n".join(lines[index : index + 2]) for index in range(0, len(lines), 2)]
    times = pairwise(accumulate((MS_PER_CHARACTER * len(each) for each in texts), initial=0))
    return Case(
        [Cue(each, *span) for each, span in zip(texts, times, strict=True)], set(_ends(rows)), language
    )


def recognised(data: Path) -> Iterator[Sequence[Cue]]:
    """Every lecture of nyu-dl, as it is."""
    for split in ("train", "dev", "test"):
        for _, cues in samples.lectures(data / "lectures/nyu-dl", split):
            yield cues


def print_lectures(data: Path, split: str) -> None:
    print("| Without punctuation | Cues | Every cue end | Rules | Ours |\n|---|---|---|---|---|")
    # No lecture of nyu-dl is learnt from, so all of them can be scored.
    nyu = ["train", "dev"] + ["test"] * (split == "test")
    for name, splits, language in (
        ("hf-course", [split], "en"),
        ("hf-course", [split], "fr"),
        ("nyu-dl", nyu, "en"),
    ):
        for layout in LAYOUTS:
            cases = list(unpunctuated(data / "lectures" / name, splits, language, layout))
            scores = " | ".join(f"{f1(method, cases):.3f}" for method in (every_cue, by_rules, ours))
            print(f"| {name}, {language} | {layout} | {scores} |")


def print_scripts(data: Path, split: str) -> None:
    print("\n| Set | Language | Rows with a stop | sentencex | Ours | Ours, unpunctuated |")
    print("|---|---|---|---|---|---|")
    for name in ("ntrex", "tico19"):
        for language, texts in documents(data / "multiparallel" / name / f"{split}.tsv.gz").items():
            cases = [wrapped(rows, language) for rows in texts]
            bare = [
                wrapped([" ".join(samples.bare(row).split()) for row in rows], language) for rows in texts
            ]
            stopped = statistics.mean(has_stop(row) for rows in texts for row in rows)
            scores = f"{f1(by_sentencex, cases):.3f} | {f1(ours, cases):.3f} | {f1(ours, bare):.3f}"
            print(f"| {name} | {languages.name(language)} | {stopped:.0%} | {scores} |")


def print_lengths_and_speed(data: Path) -> None:
    lectures = list(recognised(data))
    started = time.process_time()
    found = [each.text for cues in lectures for each in segment(cues, "en")]
    seconds = time.process_time() - started
    lengths = [len(each.split()) for each in found]
    print(f"\nnyu-dl: {len(lectures)} lectures, {sum(lengths):,} words, {seconds:.2f} CPU seconds")
    print(f"Words in a segment: median {statistics.median(lengths):.0f}, most {max(lengths)}", end=" ")
    print(f"by spaces and {max(len(text.words(each)) for each in found)} by runs of letters")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    print_lectures(options.data, options.split)
    print_scripts(options.data, options.split)
    print_lengths_and_speed(options.data)
