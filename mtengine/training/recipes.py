"""The ways to train a model. Each returns its candidates, and the best of them goes to the gate."""

from collections.abc import Callable

from mtengine.training import stages
from mtengine.training.contract import StageReport
from mtengine.training.run import Candidate, Run

DIRECT_SHARE = 0.7
"""The most of a long run that `direct` takes, so that the four stages have their turn."""
LONG_RUN, ENOUGH_FOR_FOUR_STAGES = 20, 4
"""In multiples of the time that it takes just to save and score one model."""


def direct(run: Run) -> list[Candidate]:
    """Plain fine-tuning."""
    return [stages.direct(run, share=1, later=0)]


def reconstruction(run: Run) -> list[Candidate]:
    """`direct` first, since the four stages lose to it unless they start from it."""
    if run.seconds_left() > LONG_RUN * run.seconds_a_checkpoint():
        tuned = stages.direct(run, share=DIRECT_SHARE, later=2)
    else:
        tuned = stages.direct(run, share=1, later=0)
    if run.seconds_left() < ENOUGH_FOR_FOUR_STAGES * run.seconds_a_checkpoint():
        note = "Skipped: there was no time left."
        run.stages += [StageReport(name, 0, 0, 0, None, note) for name in stages.FOUR_STAGES]
        return [tuned]

    first, second = run.material.halves()
    drafted = stages.bad_text(run, first, share=0.1)
    repairer, repairs = stages.reconstruction(run, tuned, drafted, share=0.35)
    synthetic = stages.synthetic(run, repairer, repairs, second, share=0.25)
    del repairer
    return [tuned, stages.final(run, tuned, second + synthetic)]


BY_NAME: dict[str, Callable[[Run], list[Candidate]]] = {"reconstruction": reconstruction, "direct": direct}
