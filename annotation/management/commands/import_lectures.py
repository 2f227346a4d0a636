import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from annotation.management import base
from annotation.models import ModelVersion, Translation
from annotation.services import courses, drafting, lectures, model_choice, pools
from mtengine.backends.engine import Engine
from mtengine.errors import InputError


class Command(base.Command):
    help = "Add subtitle files to a course and draft them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--course", required=True, help="Created if need be.")
        parser.add_argument("--source", type=base.language, required=True)
        parser.add_argument(
            "--target", type=base.language, required=True, action="append", help="May repeat."
        )
        base.add_model_option(parser)

    def handle(
        self, *, files: list[Path], course: str, source: str, target: list[str], **options: Any
    ) -> None:
        for path in files:
            if not path.exists() or path.is_dir():
                raise InputError(
                    f"{path}: {'this is a folder, not a file' if path.is_dir() else 'no such file'}."
                )
        with self.engine() as engine:
            models = self._models(options["model"], course, source, target, engine)
            found = courses.find_or_create(name=course, source=source, targets=target)
            outcome = lectures.import_files(by=None, course=found, uploads=_read(files), models=models)
            for message in [
                *outcome.errors,
                *(f"{lecture} is already in the course." for lecture in outcome.repeated),
            ]:
                self.note(message)
            translations = Translation.objects.filter(lecture__course=found, language_pair__target__in=target)
            drafting.request_prefill(by=None, translations=translations)
            self.finish_drafts(translations, engine)
        if outcome.added or not outcome.errors:
            self.stdout.write(f"Added {len(outcome.added)} of {len(files)} files to “{found}”.")
        if outcome.errors:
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


def _read(files: list[Path]) -> Iterator[lectures.Upload]:
    return map(lectures.Upload.from_path, sorted(files, key=lambda path: lectures.natural_order(str(path))))
