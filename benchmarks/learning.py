"""Scores a model on a corpus's test pairs before and after `retrain`, through the commands.

    python -m benchmarks.learning FOLDER [--minutes 10]

FOLDER holds `en-fr.train.tsv.gz`, `en-fr.dev.tsv.gz` and `en-fr.test.tsv.gz`.
The test pairs are never imported.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from benchmarks.installation import Installation

EN_FR = ("--source", "en", "--target", "fr")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score a model before and after retraining.")
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--minutes", default="10")
    parser.add_argument("--recipe", default="reconstruction")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        installation = Installation(Path(home))
        for split in ("train", "dev"):
            installation.run(
                "import_corpus", options.folder / f"en-fr.{split}.tsv.gz", *EN_FR, "--split", split
            )
        started = time.perf_counter()
        run = ("--model", options.model, "--minutes", options.minutes, "--recipe", options.recipe)
        print(installation.run("retrain", *EN_FR, *run))
        print(f"The run took {time.perf_counter() - started:.0f} s.\n")
        print("| Model | BLEU | chrF++ | TER |\n|---|---|---|---|")
        for name, model in [("Before", ("--model", "v1")), ("Serving afterwards", ())]:
            scores = json.loads(
                installation.run("evaluate", options.folder / "en-fr.test.tsv.gz", *EN_FR, *model, "--json")
            )
            print("| {name} | {bleu:.1f} | {chrf:.1f} | {ter:.1f} |".format(name=name, **scores))
        print(f"\n{scores['signature']}")


if __name__ == "__main__":
    main()
