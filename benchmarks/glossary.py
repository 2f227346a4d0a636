"""How well terms are found in their inflected forms, proposed and translated, and how fast.

    python -m benchmarks.glossary DATA_FOLDER [--split test]

`news-terms.tsv` is a model-written glossary of 30 news words in their dictionary forms. No one has marked
their forms in ntrex, so a term counts as present where the English has it and some word of the translation
starts with all but the end of it. A hit is stray where the English lacks the term: many of those are right
all the same, as translators have their own synonyms, so read it beside the figure for exact words.
"""

import argparse
import csv
import gzip
import random
import time
import unicodedata
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from mtengine import text
from mtengine.glossary import Glossary, Kind, Term, files
from mtengine.glossary.proposals import Sentence, propose
from mtengine.glossary.proposals.translations import Evidence
from mtengine.glossary.terms import MAX_TERMS

TERMS = Path(__file__).with_name("news-terms.tsv")
D2L = "parallel/d2l"


class Figures(NamedTuple):
    present: int
    exact_recall: float
    recall: float
    exact_stray: float
    stray: float


def rows_of(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def forms(data: Path, language: str, split: str) -> Figures:
    """English is judged as a translation of the French."""
    pivot = "fr" if language == "en" else "en"
    terms = [Term(row[pivot], row[language], Kind.PREFERRED) for row in rows_of(TERMS)]
    glossary, counts = Glossary(terms, pivot, language), Counter[str]()
    for row in rows_of(data / "multiparallel" / "ntrex" / f"{split}.tsv.gz"):
        said = {term for hit in glossary.in_source(row[pivot]) for term in hit.terms}
        words = f" {text.comparable(row[language])} "
        for term in terms:
            exact, found = (
                f" {text.comparable(term.target)} " in words,
                bool(glossary.in_target(row[language], term)),
            )
            if term not in said:
                counts.update(exact_stray=exact, stray=found)
            elif f" {_rough_stem(term.target)}" in words:
                counts.update(present=1, exact_recall=exact, recall=found)
            counts.update(exact=exact, found=found)
    return Figures(
        counts["present"],
        counts["exact_recall"] / counts["present"],
        counts["recall"] / counts["present"],
        counts["exact_stray"] / counts["exact"],
        counts["stray"] / counts["found"],
    )


def _rough_stem(term: str) -> str:
    whole = unicodedata.normalize("NFC", text.comparable(term))
    return whole[: max(3, len(whole) - 2)]


def d2l_glossary(data: Path) -> Glossary:
    found = files.read((data / D2L / "glossary.en-vi.tsv").read_bytes(), "d2l", "en", "vi")
    return Glossary((term for _, term in found), "en", "vi")


def suggestions(data: Path, split: str) -> str:
    """For the terms of d2l's own glossary, from the book's sentences alone."""
    glossary, rows = d2l_glossary(data), rows_of(data / D2L / f"en-vi.{split}.tsv.gz")
    places: dict[tuple[Term, ...], list[int]] = {}
    for place, row in enumerate(rows):
        for hit in glossary.in_source(row["en"]):
            places.setdefault(hit.terms, []).append(place)
    evidence = Evidence([row["en"] for row in rows], [row["vi"] for row in rows], "vi")
    asked = {terms: found for terms, found in places.items() if len(found) >= 3}
    given = {
        terms: said for terms in asked if (said := evidence.translation(terms[0].source, asked[terms], False))
    }
    right = sum(
        (0, len(said)) in glossary.in_target(said, term)
        for terms, said in given.items()
        for term in terms[:1]
    )
    return f"{len(given)} of the {len(asked)} terms used thrice get one; {right} are the glossary's own"


def proposals(data: Path, split: str) -> str:
    rows, glossary = rows_of(data / D2L / f"en-vi.{split}.tsv.gz"), d2l_glossary(data)
    documents = {doc: number for number, doc in enumerate({row["doc"] for row in rows})}
    started = time.process_time()
    found = propose(
        [Sentence(documents[row["doc"]], row["en"], row["vi"]) for row in rows],
        Glossary([], "en", "vi"),
        [],
        50,
    )
    seconds = time.process_time() - started
    listed = sum(
        any(hit.end - hit.start == len(each.source) for hit in glossary.in_source(each.source))
        for each in found
    )
    return f"{listed} of the first {len(found)} are in d2l's glossary ({seconds:.2f} s of CPU time)"


def speed(data: Path) -> str:
    """With a full glossary, whose terms are pairs and triples of words from the text itself."""
    sentences = [row["en"] for row in rows_of(data / D2L / "en-vi.train.tsv.gz")]
    phrases = {
        " ".join(words[at : at + 2 + at % 2])
        for words in map(text.words, sentences)
        for at in range(len(words))
    }
    chosen = random.Random(0).sample(sorted(phrases), MAX_TERMS)
    glossary = Glossary((Term(phrase, phrase, Kind.PREFERRED) for phrase in chosen), "en", "vi")
    started = time.process_time()
    glossary.in_source("First use.")
    indexed = time.process_time()
    for sentence in sentences[:2000]:
        glossary.in_source(sentence)
    each = (time.process_time() - indexed) / 2
    return f"{MAX_TERMS:,} terms are indexed in {indexed - started:.2f} s; a sentence takes {each:.2f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["train", "dev", "test"])
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    data, split = arguments.data, arguments.split
    print("| Language | Present | Recall: exact words | Inflected | Stray: exact words | Inflected |")
    print("|---|--:|--:|--:|--:|--:|")
    for language in rows_of(TERMS)[0]:
        present, *shares = forms(data, language, split)
        print(f"| {language} | {present} | {' | '.join(f'{share:.0%}' for share in shares)} |")
    print(f"\nSuggestions: {suggestions(data, split)}.")
    print(f"Proposals: {proposals(data, split)}.\nCPU time: {speed(data)}.")


if __name__ == "__main__":
    main()
