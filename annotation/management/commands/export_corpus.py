from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.models import Split
from annotation.services import corpus, pools


class Command(base.Command):
    help = "Write a language pair's pairs as TSV, JSONL, TMX or Parquet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        base.add_pair_options(parser)
        parser.add_argument(
            "--out", type=Path, required=True, metavar="FILE", help="Its extension picks the format."
        )
        parser.add_argument(
            "--split", type=str.lower, choices=Split.values, default="", help="Only this split."
        )

    def handle(self, *, source: str, target: str, out: Path, split: str, **options: Any) -> None:
        language_pair = pools.existing_language_pair(base.pool_named_by(options), source, target)
        count = corpus.export_pairs(language_pair=language_pair, path=out, split=split)
        self.stdout.write(f"Wrote {count} pairs to {out}.")
