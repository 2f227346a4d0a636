"""The stages that recipes are made of. Each takes its share of the time left, and reports itself."""

from collections.abc import Sequence
from dataclasses import replace

from mtengine.errors import InputError
from mtengine.pairs import Pair
from mtengine.training import repair
from mtengine.training.clock import within
from mtengine.training.fitting import Phase
from mtengine.training.run import Candidate, Run

DIRECT, BAD_TEXT, RECONSTRUCTION, SYNTHETIC, FINAL = (
    "direct",
    "bad text",
    "reconstruction",
    "synthetic pairs",
    "final",
)
FOUR_STAGES = (BAD_TEXT, RECONSTRUCTION, SYNTHETIC, FINAL)

MIN_EPOCHS, MAX_EPOCHS = 3.0, 20.0
MIN_DRAFTS = 8
SCRAMBLED_SHARE = 0.25
SYNTHETIC_FOR_A_PAIR = 2
"""Beyond this, synthetic pairs drown the human ones."""
LATER_PACE = 0.5
"""A model that starts from `direct` has most of its learning behind it."""


def direct(run: Run, *, share: float, later: int) -> Candidate:
    run.begin("Training on the human pairs")
    human, validation = run.examples(run.material.train), run.examples(run.material.validation)
    run.counts["Pairs trained on"] = len(human)
    run.counts["Dropped as too long"] += len(run.material.train) - len(human)
    if not human:
        raise InputError("Every pair is too long to train on. Split the corpus into sentences.")
    if run.seconds_left(1) <= 0:
        raise InputError(f"{run.request.seconds:g} seconds leave no time to train here. Allow more.")
    model = run.train(DIRECT, run.base, [Phase(human, _epochs(run))], validation, share=share, later=later)
    run.discard(run.base)
    candidate = run.validate(DIRECT, model)
    run.record(DIRECT, len(human), candidate.scores, model.note, steps=model.steps)
    return candidate


def bad_text(run: Run, pairs: Sequence[Pair], *, share: float) -> list[Pair]:
    """`pairs`, with the current model's translations as their drafts."""
    run.begin("Translating the first half")
    drafted = _drafted(run, pairs, share * run.seconds_left(2))
    run.record(BAD_TEXT, len(drafted), run.score(run.parent_drafts), "The scores are the current model's.")
    return drafted


def reconstruction(
    run: Run, start: Candidate, drafted: list[Pair], *, share: float
) -> tuple[repair.Repairer, list[Pair]]:
    """A model that turns bad text into human text, and its repairs of the validation pairs' drafts."""
    run.begin("Training the reconstruction model")
    corrected = [pair for pair in run.material.train if pair.draft]
    sentences = [Pair("", text) for text in run.material.target_text[: len(drafted)]]
    sentences += run.chance.sample(drafted, round(SCRAMBLED_SHARE * len(drafted)))
    scrambled = [repair.scrambled(pair, run.codec.target, run.chance) for pair in sentences]
    examples = repair.examples(run, list(dict.fromkeys(drafted + corrected + scrambled)))
    held_out = [
        replace(pair, draft=draft)
        for pair, draft in zip(run.material.validation, run.parent_drafts, strict=True)
    ]
    validation = repair.examples(run, held_out)
    model = run.train(
        RECONSTRUCTION, start.folder, [Phase(examples, 1)], validation, share=share, later=1, pace=LATER_PACE
    )
    repairer = repair.Repairer(run, model.folder)
    repairs = repairer.repair(held_out)
    sources = (
        f"{len(drafted)} drafts, {len(corrected)} corrected drafts and {len(scrambled)} scrambled sentences."
    )
    scores = run.score([pair.target for pair in repairs])
    run.record(RECONSTRUCTION, len(examples), scores, sources, model.note, steps=model.steps)
    return repairer, repairs


def synthetic(
    run: Run, repairer: repair.Repairer, repairs: list[Pair], fallback: Sequence[Pair], *, share: float
) -> list[Pair]:
    """Untranslated sentences, drafted, repaired and filtered. Without any, the sources of `fallback`."""
    run.begin("Making synthetic pairs")
    sources = run.material.source_text[: SYNTHETIC_FOR_A_PAIR * len(run.material.train)]
    note = "" if sources else "There were no untranslated sentences, so the second half was translated anew."
    seconds = share * run.seconds_left(1)
    drafted = _drafted(run, [Pair(source, "") for source in sources] or fallback, seconds / 2)
    repaired = within(seconds / 2, drafted, repairer.repair, MIN_DRAFTS)
    language = run.codec.target
    kept = [p for p in repaired if repair.is_sound(p, language) and p.target not in run.material.held_out]
    run.counts["Synthetic pairs"] = len(kept)
    run.counts["Synthetic pairs filtered out"] = len(repaired) - len(kept)
    scores = run.score([pair.target if repair.is_sound(pair, language) else pair.draft for pair in repairs])
    run.record(SYNTHETIC, len(kept), scores, f"The filter kept {len(kept)} of {len(repaired)}.", note)
    return kept


def final(run: Run, start: Candidate, mixed: list[Pair]) -> Candidate:
    """Trains on `mixed`, then finishes on all the human pairs."""
    run.begin("Training the final model")
    phases = [Phase(run.examples(mixed), 1), Phase(run.examples(run.material.train), 1)]
    model = run.train(
        FINAL, start.folder, phases, run.examples(run.material.validation), share=1, pace=LATER_PACE
    )
    candidate = run.validate(FINAL, model)
    run.record(FINAL, len({*mixed, *run.material.train}), candidate.scores, model.note, steps=model.steps)
    return candidate


def _drafted(run: Run, pairs: Sequence[Pair], seconds: float) -> list[Pair]:
    drafts = run.drafter.draft_within(
        seconds, run.request.parent, [pair.source for pair in pairs], MIN_DRAFTS
    )
    drafted = [replace(pair, draft=draft) for pair, draft in zip(pairs, drafts, strict=False)]
    return [pair for pair in drafted if pair.draft not in run.material.held_out]


def _epochs(run: Run) -> float:
    """A model that translates well overfits after a few. One that has the language to learn needs many."""
    shortfall = max(0, 1 - run.score(run.parent_drafts).chrf / 50)
    return MIN_EPOCHS + (MAX_EPOCHS - MIN_EPOCHS) * shortfall
