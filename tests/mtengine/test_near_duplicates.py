import pytest

from mtengine.near_duplicates import NearDuplicates
from tests.mtengine import invented

SAID = "In this video we load a model with PyTorch and save it to disk."


@pytest.mark.parametrize(
    ("indexed", "asked"),
    [
        (SAID, "in this video, we load a model with PyTorch and save it to disk"),
        (SAID, "In this video we load a model with TensorFlow and save it to disk."),
        (SAID, f"Hello and welcome back to the second part of our course. {SAID} Let us begin at once."),
        ("Thank you.", "Thank you!"),
        ("♪", "♪"),
        ("Le modèle est prêt.", "Le mode\u0300le est pre\u0302t."),
        ("今天我们用很少的数据训练一个翻译模型。", "明天我们用很少的数据训练一个翻译模型。"),
        ("आज हम बहुत कम डेटा से एक मॉडल बनाएँगे।", "कल हम बहुत कम डेटा से एक मॉडल बनाएँगे।"),
    ],
)
def test_twins_are_found_whichever_was_indexed(indexed, asked):
    assert asked in NearDuplicates([indexed])
    assert indexed in NearDuplicates([asked])


@pytest.mark.parametrize(
    "other", ["In this video we look at how tokenizers split words.", "A model.", "", "…"]
)
def test_sharing_a_few_words_does_not_make_a_twin(other):
    assert other not in NearDuplicates([SAID, "♪", ""])


def test_a_twin_is_found_among_thousands_that_open_the_same_way():
    texts = [f"Unquestionably representative {invented.sentence(n)}" for n in range(5000)]
    index = NearDuplicates(texts)
    assert [index.find(invented.reworded(texts[n])) for n in (0, 2500, 4999)] == [{0}, {2500}, {4999}]
