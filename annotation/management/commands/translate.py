from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.services.lectures import Upload
from mtengine import formats, recueing, segmentation


class Command(base.Command):
    help = "Print a file, translated, in its own format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_pair_options(parser)
        base.add_model_option(parser)
        parser.add_argument("--lines", action="store_true", help="Plain text: one line out for each line in.")

    def handle(self, *, file: Path, lines: bool, **options: Any) -> None:
        content = Upload.from_path(file).content
        if lines:
            for draft in self.translate(formats.read_lines(content, file.name), options):
                self.stdout.write(draft + "\n")
            return
        transcript = formats.read(content, file.name)
        segments = segmentation.segment(transcript.cues, options["source"])
        drafts = self.translate([segment.text for segment in segments], options)
        translated = recueing.recue(transcript, segments, drafts, options["target"])
        self.stdout.write(formats.write(translated, transcript.format).decode(), ending="")
