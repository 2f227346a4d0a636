"""Counts the checks' false alarms on human translations, and how many planted faults they catch.

    python -m benchmarks.checks DATA [--split test] [--show CHECK]

DATA holds `lectures/hf-course`, `parallel/d2l` and `multiparallel/ntrex`. Every warning on a human
translation is counted, though many are right. Each set stands for one course.
"""

import argparse
import csv
import gzip
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import regex

from benchmarks.planting import FAULTS
from mtengine.checks import suite
from mtengine.checks.base import Case
from mtengine.glossary import Glossary, files

SETS = {
    "hf-course": "lectures/hf-course/en-fr.{}.tsv.gz",
    "d2l": "parallel/d2l/en-vi.{}.tsv.gz",
    "ntrex": "multiparallel/ntrex/{}.tsv.gz",
}
NO_STOP = ("ending", "no-stop")
UNFINISHED = regex.compile(r"[\w,，][\"”’»\s]*$")
NOT_LANGUAGES = {"en", "doc", "para", "line", "start_ms", "end_ms", "sentences"}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the checks on human translations.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test", choices=["train", "dev", "test"])
    parser.add_argument("--show", metavar="CHECK", help="print this check's alarms instead")
    options = parser.parse_args()
    sets = dict(courses(options.data, options.split))
    if options.show:
        _show(sets, options.show)
        return
    with_glossary = _with_glossary(sets["d2l vi"], options.data / "parallel/d2l/glossary.en-vi.tsv")
    print("| Set | Translations | With a warning | Missing stops aside | By check |\n|---|---|---|---|---|")
    started = time.process_time()
    for name, cases in (sets | {"d2l vi, with its glossary": with_glossary}).items():
        raised = alarms(cases)
        kinds = ", ".join(f"{check} {count}" for check, count in raised.by_check.most_common())
        print(f"| {name} | {len(cases)} | {raised.share:.1%} | {raised.stops_aside:.1%} | {kinds} |")
    every = [case for cases in sets.values() for case in cases]
    seconds = (time.process_time() - started) / (len(every) + len(with_glossary))
    print(f"\n{seconds * 5000:.2f} s of CPU for 5,000 translations\n")
    ntrex = alarms([case for name, cases in sets.items() if name.startswith("ntrex") for case in cases])
    print(f"All of ntrex: {ntrex.share:.1%} with a warning, {ntrex.stops_aside:.1%} missing stops aside\n")
    print("| Planted fault | Planted | Caught |\n|---|---|---|")
    for name, (planted, found) in caught([*every, *with_glossary]).items():
        print(f"| {name} | {planted} | {found / max(1, planted):.1%} |")


def courses(data: Path, split: str) -> Iterator[tuple[str, list[Case]]]:
    for name, pattern in SETS.items():
        rows = _rows(gzip.decompress((data / pattern.format(split)).read_bytes()))
        for language in (column for column in rows[0] if column not in NOT_LANGUAGES):
            given = defaultdict(list)
            for row in rows:
                given[row["en"]].append(row[language])
            cases = [Case(row["en"], row[language], "en", language, None, given[row["en"]]) for row in rows]
            yield f"{name} {language}", cases


class Alarms(NamedTuple):
    share: float
    """Of the cases, those that have a warning."""
    stops_aside: float
    """The same, but for warnings of a missing closing mark where the text does end in a letter or comma."""
    by_check: Counter[str]


def alarms(cases: list[Case]) -> Alarms:
    raised = [(case, {(check, found.problem) for check, found in suite.run(case)}) for case in cases]
    doubtful = [each - {NO_STOP} if UNFINISHED.search(case.target) else each for case, each in raised]
    return Alarms(
        sum(bool(each) for _, each in raised) / len(cases),
        sum(map(bool, doubtful)) / len(cases),
        Counter(check for _, each in raised for check in dict(each)),
    )


def caught(cases: list[Case]) -> dict[str, tuple[int, int]]:
    """Faults go into translations that had no warning, and count only if the right check finds them."""
    clean, chance, results = [case for case in cases if not any(suite.run(case))], Random(0), {}
    for name, (check_id, plant) in FAULTS.items():
        check = next(each for each in suite.CHECKS if each.id == check_id)
        spoilt = [after for case in clean if (after := plant(case, chance)) and after != case]
        results[name] = len(spoilt), sum(any(check.find(case)) for case in spoilt)
    return results


def _with_glossary(cases: list[Case], path: Path) -> list[Case]:
    glossary = Glossary(
        (term for _, term in files.read(path.read_bytes(), path.name, "en", "vi")), "en", "vi"
    )
    return [replace(case, glossary=glossary) for case in cases]


def _show(sets: dict[str, list[Case]], check_id: str) -> None:
    for name, cases in sets.items():
        for case in cases:
            for finding in (finding for check, finding in suite.run(case) if check == check_id):
                print(name, finding.problem, dict(finding.values), case.source, case.target, sep=" | ")


def _rows(table: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(table.decode().split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE))


if __name__ == "__main__":
    main()
