import numpy as np
import torch

from mtengine.cues import Cue
from mtengine.segmentation import network, weights
from mtengine.segmentation.learning import reading, samples


def test_a_sample_loses_its_punctuation_and_remembers_where_sentences_ended():
    words = samples.tokens([Cue("Hi, it's\nDr. Rao.", 0, 1700), Cue("(door closes) - Why ?", 2000, 4100)])
    sample = samples.as_captioned(words)
    assert [cue.text for cue in sample.cues] == ["hi it's\ndr rao", "door closes why"]
    assert [word.text for word in words if word.ends_sentence] == ["rao", "closes", "why"]
    assert [cue.text for cue in samples.reflowed(words, 15).cues] == ["hi it's dr rao", "door closes why"]


def test_what_torch_learns_survives_the_file_and_runs_on_numpy(monkeypatch, tmp_path):
    monkeypatch.setattr(weights, "PATH", tmp_path / "weights.npz")
    monkeypatch.setattr(reading, "EPOCHS", 10)
    torch.manual_seed(0)
    rows = {word: row for row, word in enumerate([*network.UNKNOWN, "ship", "calls", "over"])}
    said = [["ship", "calls", "over"], ["ship", "ship", "calls", "calls", "over"]] * 100
    lexicon = reading.Lexicon(rows, torch.randn(len(rows), reading.TEACHER_SIZE))
    weights.save(reading.fit(lexicon, said, said * reading.WRITTEN_PER_SPOKEN))
    # Longer than a block, so that the joints between blocks are covered.
    found = network.log_odds(["Ship", "calls", "over,"] * 500, weights.load.__wrapped__())
    assert np.flatnonzero(found[:-3] > 0).tolist() == list(range(2, 1497, 3))
