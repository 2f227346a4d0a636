from itertools import groupby

import pytest

from mtengine.pairs import Pair
from mtengine.splits import assign
from tests.mtengine import invented


def settle(pairs, split):
    return [(pair, split) for pair in pairs]


@pytest.mark.parametrize(
    ("count", "fewest", "most"), [(0, 0, 0), (200, 45, 55), (2000, 195, 205), (12000, 995, 1005)]
)
def test_the_share_held_out_falls_from_a_quarter_to_a_tenth_and_then_stops(count, fewest, most):
    assert fewest <= assign(invented.pairs(count), []).count("dev") <= most


def test_the_same_pairs_always_get_the_same_splits():
    assert assign(invented.pairs(200), []) == assign(invented.pairs(200), [])


def test_neighbours_are_held_out_together():
    runs = [len(list(run)) for split, run in groupby(assign(invented.pairs(225), [])) if split == "dev"]
    assert {length % 5 for length in runs} == {0}


def test_a_gate_that_has_enough_gets_only_a_few_recent_pairs():
    settled = settle(invented.pairs(300, start=1000), "dev")
    assert 5 <= assign(invented.pairs(400), settled).count("dev") <= 15


def test_new_pairs_are_not_used_up_to_fill_the_gate_of_a_large_corpus():
    settled = settle(invented.pairs(2000, start=1000), "train")
    assert 5 <= assign(invented.pairs(40), settled).count("dev") <= 15


def test_pairs_that_arrive_two_at_a_time_still_fill_the_gate():
    settled = []
    for start in range(0, 200, 2):
        new = invented.pairs(2, start)
        settled += zip(new, assign(new, settled), strict=True)
    assert 35 <= sum(split == "dev" for _, split in settled) <= 62


def test_twin_lectures_share_their_splits():
    lecture = invented.pairs(100)
    twin = [Pair(invented.reworded(pair.source), invented.sentence(pair.source), "twin") for pair in lecture]
    splits = assign(lecture + twin, [])
    assert splits[:100] == splits[100:]
    assert "dev" in splits


@pytest.mark.parametrize(("settled_as", "expected"), [("train", "train"), ("dev", "dev"), ("test", "dev")])
def test_a_twin_of_a_settled_pair_stays_on_its_side(settled_as, expected):
    old = invented.pairs(60)
    new = [Pair(invented.sentence(pair.target), invented.reworded(pair.target)) for pair in old]
    assert assign(new, settle(old, settled_as)) == [expected] * 60


def test_a_sentence_said_in_every_lecture_is_learnt():
    assert assign([Pair("See you soon.", "À bientôt.", str(n)) for n in range(30)], []) == ["train"] * 30
