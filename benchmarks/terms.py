"""How often drafts use a glossary's terms, and what that does to their quality.

    python -m benchmarks.terms FOLDER

FOLDER holds corpus files named like `en-fr.test.tsv.gz`. The default glossary was written by a model, from
the train split of the Hugging Face course.
"""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from mtengine import evaluation
from mtengine.backends.engine import Draft, DraftRequest
from mtengine.backends.local import LocalEngine
from mtengine.corpora.reading import read_pairs
from mtengine.glossary import Glossary, Kind, Term

GLOSSARY = Path(__file__).with_name("model-written-glossary.en-fr.tsv")


def parser(description: str) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("folder", type=Path)
    options.add_argument("--splits", nargs="+", default=["dev", "test"])
    options.add_argument("--model", default="google-t5/t5-small")
    options.add_argument("--source", default="en")
    options.add_argument("--target", default="fr")
    return options


@contextmanager
def drafter(options: argparse.Namespace) -> Iterator[Callable[..., list[Draft]]]:
    """Drafts texts on one thread, with the model already loaded."""
    with tempfile.TemporaryDirectory() as cache, closing(LocalEngine(Path(cache), threads=1)) as engine:
        request = DraftRequest(options.model, options.source, options.target, ("Warm up.",))
        engine.draft(request)

        def draft(texts: Sequence[str], **fields: Any) -> list[Draft]:
            return engine.draft(replace(request, texts=tuple(texts), **fields))

        yield draft


def read_split(options: argparse.Namespace, split: str) -> tuple[list[str], list[str]]:
    file = options.folder / f"{options.source}-{options.target}.{split}.tsv.gz"
    pairs = list(read_pairs(file, options.source, options.target))
    return [pair.source for pair in pairs], [pair.target for pair in pairs]


def read_glossary(file: Path, source: str, target: str) -> Glossary:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return Glossary([Term(row[source], row[target], Kind(row["kind"])) for row in rows], source, target)


def uses(glossary: Glossary, source: str, translation: str) -> list[bool]:
    """For each of the source's terms, whether the translation has it."""
    choices = {tuple(t for t in hit.terms if t.kind != Kind.FORBIDDEN) for hit in glossary.in_source(source)}
    return [any(glossary.in_target(translation, term) for term in terms) for terms in choices if terms]


def shares(glossary: Glossary, sources: Sequence[str], translations: Sequence[str]) -> str:
    used = list(filter(None, (uses(glossary, *pair) for pair in zip(sources, translations, strict=True))))
    whole, terms = sum(map(all, used)), [each for text in used for each in text]
    return f"{whole / len(used):.1%} ({whole} of {len(used)}) | {sum(terms) / len(terms):.1%} of {len(terms)}"


def main() -> None:
    arguments = parser("Measure how well drafts obey a glossary.")
    arguments.add_argument("--glossary", type=Path, default=GLOSSARY)
    options = arguments.parse_args()
    glossary = read_glossary(options.glossary, options.source, options.target)
    print(f"{options.model}, {len(glossary.terms)} terms\n")
    print("| Split | Text | With all their terms | Terms used | chrF++ | CPU seconds |\n" + "|---" * 6 + "|")
    with drafter(options) as draft:
        for split in options.splits:
            sources, references = read_split(options, split)
            print(f"| {split} | References | {shares(glossary, sources, references)} | | |")
            for name, terms in {"Free drafts": (), "With the glossary": glossary.terms}.items():
                started = time.process_time()
                texts = [each.text for each in draft(sources, glossaries=(terms,))]
                seconds = time.process_time() - started
                chrf = evaluation.score(texts, references, options.target).chrf
                print(
                    f"| {split} | {name} | {shares(glossary, sources, texts)} | {chrf:.1f} | {seconds:.1f} |"
                )


if __name__ == "__main__":
    main()
