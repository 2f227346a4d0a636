"""All the checks that a translator sees, the gravest first."""

from collections.abc import Iterator

from mtengine.checks.base import Case, Check, Finding
from mtengine.checks.code import CodeCheck
from mtengine.checks.form import EndingCheck, LengthCheck, RepeatsCheck
from mtengine.checks.language import ScriptCheck, UntranslatedCheck
from mtengine.checks.numbers import NumbersCheck
from mtengine.checks.speed import SpeedCheck
from mtengine.checks.terms import ConsistencyCheck, GlossaryCheck

CHECKS: tuple[Check, ...] = (
    UntranslatedCheck(),
    ScriptCheck(),
    NumbersCheck(),
    CodeCheck(),
    GlossaryCheck(),
    RepeatsCheck(),
    LengthCheck(),
    ConsistencyCheck(),
    EndingCheck(),
    SpeedCheck(),
)


def run(case: Case) -> Iterator[tuple[str, Finding]]:
    """Each finding with its check's id. A blank target is not yet a translation, and has none."""
    if case.target.strip():
        for check in CHECKS:
            for finding in check.find(case):
                yield check.id, finding
