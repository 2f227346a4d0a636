import statistics

import pytest

from benchmarks import segmentation as benchmark
from mtengine import text
from mtengine.segmentation import MAX_WORDS, segment
from tests.data import DATA, HF_COURSE, needs_data

pytestmark = needs_data


def test_sentences_are_found_in_lectures_without_punctuation_or_capitals():
    cases = list(benchmark.unpunctuated(HF_COURSE, ["test"], "en", "own cues"))
    assert len(cases) == 8
    assert benchmark.f1(benchmark.ours, cases) >= 0.75


def test_real_speech_recognition_output_is_cut_to_a_translatable_length():
    found = [each.text for cues in benchmark.recognised(DATA) for each in segment(cues, "en")]
    assert 12 <= statistics.median(len(each.split()) for each in found) <= 30
    assert max(max(len(each.split()), len(text.words(each))) for each in found) <= MAX_WORDS


@pytest.mark.parametrize("name", ["ntrex", "tico19"])
def test_sentences_are_found_in_every_script_that_marks_them(name):
    documents = benchmark.documents(DATA / "multiparallel" / name / "dev.tsv.gz")
    scores = {
        language: benchmark.f1(benchmark.ours, [benchmark.wrapped(rows, language) for rows in texts])
        for language, texts in documents.items()
    }
    assert {language for language, score in scores.items() if score < 0.8} <= {"th"}
