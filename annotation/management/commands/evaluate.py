import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from annotation.management import base, reports
from mtengine import corpora, evaluation
from mtengine.errors import InputError


class Command(base.Command):
    help = "Score a model on a corpus file with BLEU, chrF++ and TER."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_pair_options(parser)
        base.add_model_option(parser)
        parser.add_argument("--json", action="store_true")

    def handle(self, *, file: Path, **options: Any) -> None:
        pairs = list(corpora.read_pairs(file, options["source"], options["target"]))
        if not pairs:
            raise InputError(f"{file.name}: there are no pairs to score.")
        drafts = self.translate([pair.source for pair in pairs], options)
        scores = evaluation.score(drafts, [pair.target for pair in pairs], options["target"])
        if options["json"]:
            self.stdout.write(json.dumps(asdict(scores)))
        else:
            self.stdout.write(reports.figures(asdict(scores)))
            self.stdout.write(scores.signature)
