"""Whether the model's doubts point at its mistakes, and whether its other drafts are worth a look.

    python -m benchmarks.confidence FOLDER

FOLDER holds corpus files named like `en-fr.test.tsv.gz`. A word counts as wrong if the reference lacks it,
so a good synonym counts too, among marked and unmarked words alike.
"""

import statistics
import time
from collections import Counter
from collections.abc import Sequence

from benchmarks.terms import drafter, parser, read_split
from mtengine import evaluation, text
from mtengine.backends import confidence
from mtengine.backends.engine import Draft

OTHERS_SAMPLE = 40


def report_marks(drafts: Sequence[Draft], references: Sequence[str]) -> None:
    counts: Counter[tuple[bool, bool]] = Counter()
    for draft, reference in zip(drafts, references, strict=True):
        right = set(text.comparable(reference).split())
        for word in confidence.WORD.finditer(draft.text):
            counts[word.span() in draft.unsure, not right.issuperset(text.comparable(word[0]).split())] += 1
    marked, wrong = counts[True, True] + counts[True, False], counts[True, True] + counts[False, True]
    print(
        f"  below {confidence.UNSURE_BELOW}: {marked / counts.total():.1%} of {counts.total()} words marked; "
        f"{counts[True, True] / marked:.1%} of those wrong, against {wrong / counts.total():.1%} of all; "
        f"{counts[True, True] / wrong:.1%} of wrong words marked"
    )


def chrf(outputs: Sequence[str], references: Sequence[str]) -> float:
    rows = evaluation.chrf_statistics(outputs, references)
    return evaluation.chrf_from([sum(column) for column in zip(*rows, strict=True)])


def report_order(drafts: Sequence[Draft], references: Sequence[str]) -> None:
    ordered = sorted(zip(drafts, references, strict=True), key=lambda pair: pair[0].confidence)
    quarters = (ordered[len(ordered) * part // 4 : len(ordered) * (part + 1) // 4] for part in range(4))
    scores = (chrf([draft.text for draft, _ in each], [wanted for _, wanted in each]) for each in quarters)
    print("  chrF++ by quarter, least confident first:", ", ".join(f"{score:.1f}" for score in scores))


def report_others(drafts: Sequence[Draft], references: Sequence[str], seconds: Sequence[float]) -> None:
    best = [
        max((draft.text, *draft.others), key=lambda each: chrf([each], [reference]))
        for draft, reference in zip(drafts, references, strict=True)
    ]
    print(
        f"  {statistics.mean(len(draft.others) for draft in drafts):.1f} other drafts in a median of "
        f"{statistics.median(seconds):.2f} CPU seconds; chrF++ of {len(drafts)} drafts "
        f"{chrf([draft.text for draft in drafts], references):.1f}, "
        f"of the best choices {chrf(best, references):.1f}"
    )


def main() -> None:
    arguments = parser("Measure unsure words, confidence and other drafts.")
    arguments.add_argument("--thresholds", nargs="+", type=float, default=[confidence.UNSURE_BELOW])
    options = arguments.parse_args()
    with drafter(options) as draft:
        for split in options.splits:
            print(split)
            sources, references = read_split(options, split)
            for confidence.UNSURE_BELOW in options.thresholds:
                drafts = draft(sources)
                report_marks(drafts, references)
            report_order(drafts, references)
            sample = slice(None, None, max(len(sources) // OTHERS_SAMPLE, 1))
            drafts, seconds = [], []
            for source in sources[sample]:
                started = time.process_time()
                drafts += draft([source], with_others=True)
                seconds.append(time.process_time() - started)
            report_others(drafts, references[sample], seconds)


if __name__ == "__main__":
    main()
