"""Previews or imports an upload. Both follow the same plan."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from annotation.models import Lecture
from annotation.services.imports import steps
from annotation.services.imports.planner import Planner
from annotation.services.imports.steps import Request, Step
from annotation.services.imports.uploads import Upload
from mtengine.errors import InputError

SKIP = "skip"


@dataclass
class Outcome:
    added: list[Lecture] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    """What was done to lectures that were there."""
    skipped: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def preview(request: Request, uploads: Iterable[Upload]) -> Iterator[tuple[Step, steps.Preview]]:
    for step in Planner(request).plan(uploads):
        try:
            yield step, step.preview()
        except InputError as error:
            yield (refusal := steps.Refusing(request, step.name, error)), refusal.preview()


def carry_out(
    request: Request, uploads: Iterable[Upload], choices: Mapping[int, str] | None = None
) -> Outcome:
    """A bad file imports nothing, and does not stop the others. `choices` overrule steps, by their number."""
    outcome = Outcome()
    for number, planned in enumerate(Planner(request).plan(uploads)):
        choice = (choices or {}).get(number, planned.promise)
        step = planned.alternatives.get(choice, planned)
        if choice not in (SKIP, planned.promise, *planned.alternatives):
            outcome.errors.append(
                _("%(name)s: the course has changed since the preview. Upload it again.")
                % {"name": planned.name}
            )
            continue
        if isinstance(step, steps.Repeating) and not step.entry.stored:
            step = step.alternatives.get(steps.AS_NEW, step)  # Its twin in this upload was skipped.
        try:
            done = "" if choice == SKIP else step.carry_out()
        except InputError as error:
            outcome.errors.append(str(error))
            continue
        if done and isinstance(step, steps.Adding):
            outcome.added.append(step.entry.lecture())
        elif done:
            (outcome.changes if step.changes_something else outcome.skipped).append(done)
    return outcome
