from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.models import Translation
from annotation.services import courses, drafting, exports
from mtengine import formats, languages
from mtengine.errors import InputError


class Command(base.Command):
    help = "Write a course's subtitles, one file a lecture."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--course", required=True)
        parser.add_argument("--target", type=base.language, required=True)
        parser.add_argument("--format", type=str.lower, choices=list(formats.FORMATS), default="srt")
        parser.add_argument("--out", type=Path, required=True, metavar="DIR")
        parser.add_argument(
            "--drafts", action="store_true", help="Fill unconfirmed segments with their drafts."
        )

    def handle(self, *, course: str, target: str, out: Path, drafts: bool, **options: Any) -> None:
        translations = Translation.objects.filter(
            lecture__course=courses.named(course), language_pair__target=target
        )
        if not translations.exists():
            raise InputError(f"“{course}” has no lectures in {languages.name(target)}.")
        if drafts and (jobs := drafting.unfinished_jobs(translations)):
            with self.engine() as engine:
                for job in jobs:
                    self.see_through(job, engine)
        files, refusals = [], []
        for translation in translations.select_related("lecture", "language_pair").order_by("lecture"):
            try:
                files.append(
                    exports.subtitles(
                        translation=translation, format_id=options["format"], with_drafts=drafts
                    )
                )
            except InputError as error:
                refusals.append(str(error))
        if not files:
            advice = (
                "has no drafts" if drafts else "has no confirmed segments. Add --drafts to export its drafts"
            )
            raise InputError(f"“{course}” in {languages.name(target)} {advice}.")
        self._write(files, out)
        for refusal in refusals:
            self.note(refusal)

    def _write(self, files: list[exports.Export], out: Path) -> None:
        out.mkdir(parents=True, exist_ok=True)
        for file in files:
            (out / file.name).write_bytes(file.content)
            self.stdout.write(str(out / file.name))
        unconfirmed, left_out = sum(file.unconfirmed for file in files), sum(file.left_out for file in files)
        if unconfirmed:
            self.note(
                f"{unconfirmed} of {sum(file.segments for file in files)} segments are unconfirmed: "
                f"{unconfirmed - left_out} filled with drafts, {left_out} left out."
            )
