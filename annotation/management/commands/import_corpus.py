from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.models import Split
from annotation.services import corpus
from mtengine.errors import InputError


class Command(base.Command):
    help = "Add parallel or monolingual text to train on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_pair_options(parser, required=False)
        parser.add_argument("--language", type=base.language, help="For monolingual text, instead of a pair.")
        parser.add_argument(
            "--split",
            type=str.lower,
            choices=Split.values,
            default="",
            help="dev serves the gate and test only reports. Default: train, less what the gate still needs.",
        )

    def handle(
        self, *, file: Path, source: str, target: str, language: str, split: str, **options: Any
    ) -> None:
        pool = base.pool_named_by(options)
        if language and not (source or target) and split in ("", Split.TRAIN):
            added, total = corpus.import_sentences(pool=pool, language=language, path=file)
        elif source and target and not language:
            added, total = corpus.import_pairs(
                pool=pool, source=source, target=target, path=file, split=split
            )
        else:
            raise InputError("Give --source and --target for pairs, or only --language for monolingual text.")
        self.stdout.write(f"Added {added} {'sentences' if language else 'pairs'}.")
        if total > added:
            self.note(f"Left out {total - added} that were already there.")
