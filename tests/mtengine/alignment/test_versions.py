import random

import pytest

from mtengine.alignment.sequences import common, likeness
from mtengine.alignment.versions import heirs

OLD = ["Good morning to all.", "We use fast organizers here.", "Yes.", "That is all for today."]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ([OLD[0], "We use fast tokenizers here.", "No.", OLD[3]], {0: 0, 1: 1, 2: 2, 3: 3}),
        (["Hello.", *OLD[:2], OLD[3]], {0: 1, 1: 2, 3: 3}),
        ([OLD[3], *OLD[:3]], {0: 1, 1: 2, 2: 3, 3: 0}),
        (["Good morning to all, we use fast organizers here.", *OLD[2:]], {0: 0, 1: 0, 2: 1, 3: 2}),
        ([OLD[0], "We.", "Use fast organizers here.", *OLD[2:]], {0: 0, 1: 2, 2: 3, 3: 4}),
    ],
)
def test_a_sentence_is_followed_when_changed_moved_joined_or_split(new, expected):
    assert heirs(OLD, new) == expected


def test_a_repeated_sentence_keeps_its_own_place():
    assert heirs(["Yes.", "One.", "Yes.", "Two."], ["One.", "Yes.", "Two."]) == {1: 0, 2: 1, 3: 2}


def test_a_changed_character_is_found_in_a_script_without_spaces():
    assert heirs(["我们使用快速分词器。"], ["大家好。", "我们使用快速标记器。"]) == {0: 1}
    assert likeness(["我们使用快速分词器。"], ["我们使用快速标记器。"]) > 0.7


@pytest.mark.parametrize("seed", range(20))
def test_what_is_common_is_equal_in_order_and_nearly_all_that_was_kept(seed):
    chance = random.Random(seed)
    old = [str(chance.randrange(40)) for _ in range(500)]
    new = [word if chance.random() > 0.1 else "x" for word in old if chance.random() > 0.1]
    found = common(old, new)
    assert all(old[i] == new[j] for i, j in found)
    assert all(list(side) == sorted(set(side)) for side in zip(*found, strict=True))
    assert len(found) >= 0.97 * (len(new) - new.count("x"))
