import random

import pytest
import torch

from mtengine.backends.engine import DraftRequest
from mtengine.backends.families import Codec
from mtengine.backends.pretrained import load_model
from mtengine.training import alphabet, resources
from mtengine.training.batches import Example
from mtengine.training.learner import Learner, Setup
from tests.mtengine.backends import tiny

every_family = pytest.mark.parametrize("family", tiny.FAMILIES.values(), ids=tiny.FAMILIES)
LESSON = {"The cat sleeps.": "À la sœur.", "We read the book today.": "Nous lisons le livre naïf."}


@pytest.fixture(autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def learner_for(folder, lesson, *, lora=False, new_tokens=()):
    codec = Codec.load(folder, "en", "fr")
    batch = [Example(codec.source_ids(source), codec.target_ids(target)) for source, target in lesson.items()]
    return Learner(folder, batch, Setup(resources.accelerator(), lora, new_tokens, random.Random(0))), batch


def stock_loss(folder, batch):
    model = load_model(folder)
    losses = [
        model(input_ids=torch.tensor([one.source]), labels=torch.tensor([one.target])).loss * len(one.target)
        for one in batch
    ]
    return sum(losses).item() / sum(len(one.target) for one in batch)


@every_family
@pytest.mark.parametrize("lora", [False, True], ids=["full", "lora"])
def test_the_saved_model_has_the_loss_that_training_reached(family, lora, tiny_model, tmp_path):
    folder = tiny_model(family)[0]
    learner, batch = learner_for(folder, dict(zip(tiny.ENGLISH, tiny.LESSONS["de"], strict=True)), lora=lora)
    before = learner.loss([batch])
    assert before == pytest.approx(stock_loss(folder, batch), rel=0.02)
    for _ in range(10):
        learner.step(batch, pace=5)
    after = learner.loss([batch])
    learner.save(tmp_path)
    assert stock_loss(tmp_path, batch) == pytest.approx(after, rel=0.02)
    assert after < 0.95 * before
    assert not list(tmp_path.glob("adapter*"))


@every_family
def test_a_model_learns_to_write_letters_that_it_had_no_token_for(family, tiny_model, engine, tmp_path):
    folder = tiny_model(family)[0]
    codec = Codec.load(folder, "en", "fr")
    letters = alphabet.missing(LESSON.values(), codec)
    assert {"À", "œ", "ï"} <= set(letters)
    new_tokens = alphabet.extend(folder, letters, codec, tmp_path / "base")
    learner, batch = learner_for(tmp_path / "base", LESSON, new_tokens=new_tokens)
    pace = 10 if family in (tiny.t5, tiny.madlad) else 100
    for _ in range(1000):
        if learner.step(batch, pace) < 0.01:
            break
    learner.save(tmp_path / "trained")
    drafts = engine.draft(DraftRequest(str(tmp_path / "trained"), "en", "fr", tuple(LESSON)))
    assert [draft.text for draft in drafts] == list(LESSON.values())
