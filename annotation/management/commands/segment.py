import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.services.imports.uploads import Upload
from mtengine import formats, segmentation


class Command(base.Command):
    help = "Print a file's sentences and their times as JSON Lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--language", type=base.language, required=True)

    def handle(self, *, file: Path, language: str, **options: Any) -> None:
        transcript = formats.read(Upload.from_path(file).read(), file.name)
        for segment in segmentation.segment(transcript.cues, language):
            row = {"text": segment.text, "start_ms": segment.start_ms, "end_ms": segment.end_ms}
            if transcript.times_are_estimated:
                row["estimated"] = True
            self.stdout.write(json.dumps(row, ensure_ascii=False))
