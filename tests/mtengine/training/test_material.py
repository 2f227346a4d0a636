import random
from collections import Counter
from dataclasses import replace

import pytest

from mtengine.errors import InputError
from mtengine.pairs import Pair
from mtengine.training.contract import TrainingData
from mtengine.training.material import TOO_NEAR, gather, unseen
from tests.mtengine.invented import pairs, reworded, sentence

TRAIN, DEV, TEST = tuple(pairs(100)), tuple(pairs(5, start=100)), tuple(pairs(5, start=200))
DATA = TrainingData("en", "fr", TRAIN, DEV, TEST, (), ())


def gathered(most=1000, **changes):
    counts = Counter()
    return gather(replace(DATA, **changes), most, random.Random(0), counts), counts


def test_evaluation_text_gets_into_training_by_no_route():
    leaks = (
        Pair(reworded(DEV[0].source), sentence(1)),
        Pair(sentence(2), reworded(TEST[0].target)),
        Pair(sentence(3), DEV[1].source),
    )
    leaky_drafts = tuple(replace(pair, draft=reworded(DEV[2].target)) for pair in TRAIN)
    material, counts = gathered(
        train=leaky_drafts + leaks,
        source_text=(reworded(TEST[1].source), sentence(4)),
        target_text=(DEV[3].target, sentence(5)),
    )
    assert {pair.source for pair in material.train + material.validation} == {pair.source for pair in TRAIN}
    assert {pair.draft for pair in material.train} == {""}
    assert (material.source_text, material.target_text) == ([sentence(4)], [sentence(5)])
    assert counts[TOO_NEAR] == 5


def test_validation_pairs_come_from_train_and_are_not_trained_on():
    material, _ = gathered(source_text=tuple(reworded(pair.source) for pair in TRAIN))
    assert (len(material.validation), len(material.train), len(material.source_text)) == (8, 92, 92)
    assert set(material.validation) | set(material.train) == set(TRAIN)


def test_validation_prefers_pairs_without_a_twin():
    twins = tuple(Pair(reworded(pair.source), reworded(pair.target)) for pair in TRAIN[:25])
    material, counts = gathered(train=TRAIN + twins)
    assert set(material.validation) <= set(TRAIN[25:])
    assert counts[TOO_NEAR] == 0


def test_validation_takes_pairs_that_are_not_yet_learnt_but_leaves_most_to_teach():
    material, _ = gathered(learnt=TRAIN[:85])
    assert len(material.validation) == 5
    assert set(material.validation) <= set(TRAIN[85:])


def test_a_handful_of_new_pairs_are_all_trained_on():
    assert set(TRAIN[95:]) <= set(gathered(learnt=TRAIN[:95])[0].train)


def test_of_a_corpus_too_large_for_the_time_the_new_pairs_are_kept():
    material, counts = gathered(most=50, learnt=TRAIN[:70])
    assert set(TRAIN[70:]) <= {*material.train, *material.validation}
    assert counts["Left out for lack of time"] == 50


def test_training_on_the_test_set_is_refused():
    with pytest.raises(InputError, match="Only 0 of the 100 train pairs"):
        gathered(test=TRAIN)


def test_the_gate_counts_no_pair_that_was_learnt_and_none_twice():
    learnt = [Pair(reworded(DEV[0].source), sentence(1)), Pair(sentence(2), DEV[1].target)]
    assert unseen([*DEV, DEV[4]], learnt) == list(DEV[2:])
