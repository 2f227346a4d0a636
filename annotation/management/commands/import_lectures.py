import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.db import transaction
from django.template.defaultfilters import pluralize

from annotation.management import base
from annotation.models import ModelVersion, Translation
from annotation.services import accounts, courses, drafting, model_choice, pools
from annotation.services.imports import planning
from annotation.services.imports.steps import TIMES, TRANSCRIPT, Refusing, Request
from annotation.services.imports.uploads import Upload
from mtengine import languages
from mtengine.backends.engine import Engine
from mtengine.errors import InputError


class Command(base.Command):
    help = "Add transcripts, corrections or translations to a course, and draft them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--course", required=True, help="Created if need be.")
        parser.add_argument("--source", type=base.language, required=True)
        parser.add_argument(
            "--target", type=base.language, required=True, action="append", help="May repeat."
        )
        base.add_model_option(parser)
        parser.add_argument(
            "--as",
            dest="purpose",
            metavar="times|transcript|LANGUAGE",
            default="",
            help="What the files are to their lectures. Default: told from each file.",
        )
        parser.add_argument(
            "--lecture", metavar="TITLE", help="The files are for this lecture, whatever their names."
        )
        parser.add_argument("--user", metavar="USERNAME", help="Upload as this person, with their rights.")
        parser.add_argument(
            "--preview", action="store_true", help="Say what would be done, and import nothing."
        )

    def handle(
        self, *, files: list[Path], course: str, source: str, target: list[str], **options: Any
    ) -> None:
        uploads = [Upload.from_path(file) for path in files for file in _files_at(path)]
        if options["preview"]:
            self._preview(_request(course, source, target, options), uploads)
            return
        with self.engine() as engine:
            models = self._models(options["model"], course, source, target, engine)
            request = _request(course, source, target, options, models)
            outcome = planning.carry_out(request, uploads)
            for message in [*outcome.errors, *outcome.skipped]:
                self.note(message)
            for message in outcome.changes:
                self.stdout.write(message)
            translations = Translation.objects.filter(
                lecture__course=request.course, language_pair__target__in=target
            )
            drafting.request_prefill(by=None, translations=translations)
            self.finish_drafts(translations, engine)
        if outcome.added or not (outcome.errors or outcome.changes):
            self.stdout.write(
                f"Added {len(outcome.added)} lecture{pluralize(outcome.added)} to “{request.course}”."
            )
        if outcome.errors:
            sys.exit(1)

    def _preview(self, request: Request, uploads: list[Upload]) -> None:
        refused = False
        for step, preview in planning.preview(request, uploads):
            refused |= isinstance(step, Refusing)
            self.stdout.write("\n  ".join([f"{step.name}: {step.label}", preview.summary, *preview.remarks]))
        if refused:
            sys.exit(1)

    def _models(
        self, name: str | None, course: str, source: str, targets: list[str], engine: Engine
    ) -> list[ModelVersion]:
        """Loaded before anything is imported, so that a mistyped name leaves nothing behind."""
        if not name:
            return []
        pool = pools.of_course(courses.find(course))
        language_pairs = [pools.language_pair(pool, source, target) for target in targets]
        versions = [
            model_choice.version(each, name, engine, self.meter.show_loading) for each in language_pairs
        ]
        return [version for version in versions if version != version.language_pair.serving]


@transaction.atomic
def _request(
    name: str, source: str, targets: list[str], options: dict[str, Any], models: Sequence[ModelVersion] = ()
) -> Request:
    """A mistake in the options, or a preview, leaves no new course behind."""
    course = courses.find_or_create(name=name, source=source, targets=targets)
    purpose, by = options["purpose"], options["user"] and accounts.named(options["user"])
    if purpose not in ("", TIMES, TRANSCRIPT):
        purpose = languages.parse(purpose)
    lecture = courses.lecture_named(course, options["lecture"]) if options["lecture"] else None
    request = Request.of(by, course, purpose, lecture, models)
    transaction.set_rollback(options["preview"])
    return request


def _files_at(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path}: no such file.")
    if not path.is_dir():
        return [path]
    found = (file.relative_to(path) for file in path.rglob("*") if file.is_file())
    return [path / file for file in found if not any(part.startswith((".", "~$")) for part in file.parts)]
