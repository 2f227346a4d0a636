import pytest
import torch

from mtengine.backends import pretrained, store
from mtengine.backends.families import Codec
from mtengine.backends.runner import ConvertedRunner
from mtengine.backends.smoothing import smooth
from mtengine.backends.torch_runner import TorchRunner
from mtengine.corpora.reading import read_pairs
from tests.data import HF_COURSE, T5, needs_data
from tests.mtengine.backends import tiny


@pytest.mark.parametrize("family", [tiny.t5, tiny.madlad])
def test_smoothing_changes_nothing_in_full_precision(tiny_model, family):
    folder = tiny_model(family)[0]
    model, tokenizer = pretrained.load_model(folder), pretrained.load_tokenizer(folder)
    ids = tokenizer("We read the book.", return_tensors="pt").input_ids
    before = model(input_ids=ids, labels=ids).logits

    smooth(model, tokenizer)

    assert torch.allclose(model(input_ids=ids, labels=ids).logits, before, atol=1e-3)


@needs_data
def test_most_int8_drafts_are_word_for_word_those_of_full_precision(model_cache):
    sources = (pair.source for pair in read_pairs(HF_COURSE / "en-fr.dev.tsv.gz", "en", "fr"))
    texts = [source for source in sources if len(source) < 100]
    prepared = store.prepare(T5, model_cache)
    codec = Codec.load(prepared.weights, "en", "fr")
    quantised = ConvertedRunner(prepared.converted).translate(codec, texts)
    exact = TorchRunner(prepared.weights, threads=1).translate(codec, texts)
    assert sum(map(str.__eq__, quantised, exact)) > 0.7 * len(texts)
