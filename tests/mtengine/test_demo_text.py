from pathlib import Path

import pytest

from mtengine import formats
from mtengine.corpora import read_pairs
from mtengine.segmentation import segment
from mtengine.text import comparable

DEMO = Path(__file__).resolve().parents[2] / "annotation" / "demo"
LECTURES = sorted(DEMO.glob("*.srt"))
CORRECTIONS = list(read_pairs(DEMO / "corrections.en-fr.tsv", "en", "fr"))


def sentences(lecture):
    cues = formats.read(lecture.read_bytes(), lecture.name).cues
    return [each.text for each in segment(cues, "en") if not each.is_sound]


def test_the_corrections_are_exactly_the_sentences_of_the_first_five_lectures():
    expected = [(lecture.stem, text) for lecture in LECTURES[:5] for text in sentences(lecture)]
    assert [(pair.doc, pair.source) for pair in CORRECTIONS] == expected
    assert len(LECTURES) == 6


def test_no_sentence_is_said_twice():
    said = [comparable(text) for lecture in LECTURES for text in sentences(lecture)]
    assert len(set(said)) == len(said) > 250


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("array", "tableau"),
        ("batch", "lot"),
        ("checkpoint", "point de sauvegarde"),
        ("classifier", "classifieur"),
        ("dataset", "jeu de données"),
        ("embedding", "plongement"),
        ("notebook", "carnet"),
        ("overfitting", "surapprentissage"),
        ("tokenizer", "segmenteur"),
        ("training", "entraîn"),
    ],
)
def test_a_term_has_one_translation_and_comes_back_in_the_last_lecture(english, french):
    uses = [pair.target for pair in CORRECTIONS if english in pair.source.lower()]
    assert len(uses) >= 8
    assert [target for target in uses if french not in target] == []
    assert any(english in text for text in sentences(LECTURES[5]))
