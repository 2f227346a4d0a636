"""The reconstruction model's task: given a source and bad text, write the human translation."""

import random
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz import fuzz

from mtengine import languages, protection
from mtengine.backends import store
from mtengine.backends.families import Codec
from mtengine.backends.runner import open_runner
from mtengine.checks import output as checks
from mtengine.pairs import Pair
from mtengine.text import GRAPHEME
from mtengine.training.batches import Example
from mtengine.training.run import MAX_TOKENS, Run

SCRAMBLE_REACH = 3
"""No word moves further than this, so that the text stays repairable."""
MIN_LIKENESS = 50
MAX_PROMPT_TOKENS = 2 * MAX_TOKENS - 2


def examples(run: Run, pairs: Sequence[Pair]) -> list[Example]:
    """Teach turning each pair's `draft` into its `target`."""
    texts = []
    for pair in pairs:
        source, target = protection.protect_pair(pair.source, pair.target, run.codec)
        texts.append((_prompt(source, pair, run.codec), target))
    return run.encode(texts, limit=MAX_PROMPT_TOKENS)


def scrambled(pair: Pair, language: str, chance: random.Random) -> Pair:
    """`pair`, with its own target in disorder as its draft."""
    spaced = languages.uses_spaces(language)
    units = pair.target.split() if spaced else GRAPHEME.findall(pair.target)
    order = sorted(range(len(units)), key=lambda place: place + chance.uniform(0, SCRAMBLE_REACH + 1))
    return Pair(pair.source, pair.target, draft=(" " if spaced else "").join(units[place] for place in order))


class Repairer:
    def __init__(self, run: Run, folder: Path) -> None:
        self._run = run
        self._runner = open_runner(store.prepare(str(folder), run.request.cache), run.request.threads)

    def repair(self, drafted: Sequence[Pair]) -> list[Pair]:
        """The same pairs, with their repaired drafts as targets."""
        self._run.clock.tick()
        codec = self._run.codec
        masks = [protection.mask(pair.source, codec) for pair in drafted]
        prompts = [_prompt(mask.text, pair, codec) for mask, pair in zip(masks, drafted, strict=True)]
        fitting = [prompt for prompt in prompts if len(codec.source_ids(prompt)) <= MAX_PROMPT_TOKENS]
        outputs = dict(zip(fitting, self._runner.translate(codec, fitting), strict=True))
        return [
            Pair(pair.source, mask.restore(outputs.get(prompt, ""))[0], draft=pair.draft)
            for pair, mask, prompt in zip(drafted, masks, prompts, strict=True)
        ]


def is_sound(pair: Pair, language: str) -> bool:
    """Whether a repair is fit to teach from: it has no fault, and is still the sentence that was drafted."""
    faults = (checks.is_empty, checks.loops, checks.changes_numbers, checks.is_too_long, checks.is_too_short)
    return (
        not any(has_fault(pair.source, pair.target) for has_fault in faults)
        and not checks.wrong_script(pair.source, pair.target, language)
        and fuzz.ratio(pair.draft, pair.target) >= MIN_LIKENESS
    )


def _prompt(masked_source: str, pair: Pair, codec: Codec) -> str:
    """Without the source, a reconstruction model makes drafts worse."""
    return f"{masked_source} = {protection.protect_pair(pair.source, pair.draft, codec)[1]}"
