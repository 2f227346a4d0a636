import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.models import SubtitleLimits
from annotation.services.imports.uploads import Upload
from annotation.services.lectures import Reading
from mtengine import formats
from mtengine.exports import EXPORTS
from mtengine.exports.base import Row, Status, TranslatedLecture


class Command(base.Command):
    help = "Print a file, translated, in its own format. A PDF gives text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        base.add_pair_options(parser)
        base.add_model_option(parser)
        parser.add_argument("--lines", action="store_true", help="Plain text: one line out for each line in.")

    def handle(self, *, file: Path, lines: bool, **options: Any) -> None:
        content = Upload.from_path(file).read()
        if lines:
            for draft in self.translate(formats.read_lines(content, file.name), options):
                self.stdout.write(draft + "\n")
            return
        source, target = options["source"], options["target"]
        reading = Reading.of(file.name, content, source)
        # Whoever runs this asks for a model's text, so it is not marked as a draft.
        drafts = zip(reading.segments, self.translate(reading.texts, options), strict=True)
        rows = tuple(Row(segment, draft, Status.CONFIRMED) for segment, draft in drafts)
        limits = SubtitleLimits.of(target).to_plain()
        lecture = TranslatedLecture(file.stem, source, target, reading.transcript, rows, limits)
        sys.stdout.buffer.write(EXPORTS.get(reading.transcript.format, EXPORTS["txt"]).write(lecture))
