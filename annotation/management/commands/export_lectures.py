from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.models import Translation
from annotation.services import courses, drafting, exports
from mtengine import languages
from mtengine.errors import InputError
from mtengine.exports import EXPORTS


class Command(base.Command):
    help = "Write a course's translations, one file a lecture."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--course", required=True)
        parser.add_argument("--target", type=base.language, required=True)
        parser.add_argument("--format", type=str.lower, choices=list(EXPORTS), default="srt")
        parser.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="A folder, or a file that ends in .zip."
        )
        parser.add_argument("--lecture", metavar="TITLE", help="Only this lecture.")
        parser.add_argument(
            "--drafts", action="store_true", help="Fill unconfirmed segments with their drafts."
        )

    def handle(self, *, course: str, target: str, out: Path, drafts: bool, **options: Any) -> None:
        found = courses.named(course)
        translations = Translation.objects.filter(lecture__course=found, language_pair__target=target)
        if options["lecture"]:
            translations = translations.filter(lecture=courses.lecture_named(found, options["lecture"]))
        if not translations.exists():
            raise InputError(f"“{course}” has no lectures in {languages.name(target)}.")
        if drafts and (jobs := drafting.unfinished_jobs(translations)):
            with self.engine() as engine:
                for job in jobs:
                    self.see_through(job, engine)
        try:
            bundle = exports.several(
                translations=translations, format_id=options["format"], with_drafts=drafts
            )
        except exports.NothingConfirmedError as error:
            raise InputError(f"{error} Add --drafts to export its drafts.") from None
        is_zip = out.suffix.lower() == ".zip"
        (out.parent if is_zip else out).mkdir(parents=True, exist_ok=True)
        for file in [bundle.zipped(found.name, target)] if is_zip else bundle.files:
            (path := out if is_zip else out / file.name).write_bytes(file.content)
            self.stdout.write(str(path))
        for refusal in bundle.refusals:
            self.note(str(refusal))
        self._note_unconfirmed(bundle.files)

    def _note_unconfirmed(self, files: list[exports.File]) -> None:
        unconfirmed, left_out = sum(file.unconfirmed for file in files), sum(file.left_out for file in files)
        if unconfirmed:
            self.note(
                f"{unconfirmed} of {sum(file.segments for file in files)} segments are unconfirmed: "
                f"{unconfirmed - left_out} filled with drafts, {left_out} left out."
            )
