"""The ways to train a model. Each returns its candidates, and the best of them goes to the gate."""

from collections.abc import Callable

from mtengine.training import stages
from mtengine.training.contract import StageReport
from mtengine.training.run import Candidate, Run

DIRECT_SHARE = 0.7
"""The most of the training time that `direct` takes when the four stages are to follow."""


def direct(run: Run) -> list[Candidate]:
    """Plain fine-tuning."""
    return [stages.direct(run, share=1, later=0)]


def reconstruction(run: Run) -> list[Candidate]:
    """`direct` first, since the four stages lose to it unless they start from it."""
    if not _four_stages_fit(run, checkpoints=3, share=1 - DIRECT_SHARE):
        tuned = stages.direct(run, share=1, later=0)
    else:
        tuned = stages.direct(run, share=DIRECT_SHARE, later=2)
    if not _four_stages_fit(run, checkpoints=2, share=1):
        note = "Skipped: there was no time left."
        run.stages += [StageReport(name, 0, 0, 0, None, note) for name in stages.FOUR_STAGES]
        return [tuned]

    first, second = run.material.halves()
    drafted = stages.bad_text(run, first, share=0.1)
    repairer, repairs = stages.reconstruction(run, tuned, drafted, share=0.35)
    synthetic = stages.synthetic(run, repairer, repairs, second, share=0.25)
    del repairer
    return [tuned, stages.final(run, tuned, second + synthetic)]


def _four_stages_fit(run: Run, checkpoints: int, share: float) -> bool:
    """They are worth starting if they can spend at least as long learning as saving one model."""
    return share * run.seconds_left(checkpoints) > run.costs.checkpoint * run.cores.crowding


BY_NAME: dict[str, Callable[[Run], list[Candidate]]] = {"reconstruction": reconstruction, "direct": direct}
