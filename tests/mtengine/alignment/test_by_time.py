import random
from itertools import count

import pytest

from mtengine.alignment.by_time import fill
from mtengine.cues import Cue
from mtengine.errors import InputError
from mtengine.segmentation import segment

ENGLISH = [
    ("We sort the list.", 0, 2000),
    ("Then we look for the middle,", 2000, 4500),
    ("which is easy.", 4500, 6000),
    ("The loop stops.", 7000, 9000),
]
FRENCH = ["Nous trions la liste.", "Puis nous cherchons le milieu, ce qui est facile.", "La boucle s'arrête."]


def filled(source, translation, language="fr"):
    return fill(segment([Cue(*cue) for cue in source], "en"), [Cue(*cue) for cue in translation], language)


def test_a_translation_on_other_timings_is_cut_at_its_own_sentence_ends():
    french = [
        ("Nous trions la liste. Puis nous\ncherchons le", 100, 3800),
        ("milieu, ce qui est facile. La boucle s'arrête.", 3800, 9300),
    ]
    assert filled(ENGLISH, french) == FRENCH


def test_two_sentences_may_translate_one_and_one_may_translate_two():
    french = [
        ("Nous trions la liste, puis cherchons le milieu. C'est facile.", 0, 6000),
        (FRENCH[2], 7000, 9000),
    ]
    assert filled(ENGLISH, french) == [
        "Nous trions la liste,",
        "puis cherchons le milieu. C'est facile.",
        FRENCH[2],
    ]


def test_a_sentence_that_was_not_translated_stays_empty():
    assert filled(ENGLISH, [(FRENCH[0], 0, 2000), (FRENCH[2], 7000, 9000)]) == [FRENCH[0], "", FRENCH[2]]
    assert filled(ENGLISH, [(FRENCH[0], 0, 2000)]) == [FRENCH[0], "", ""]
    assert filled(ENGLISH, []) == ["", "", ""]


@pytest.mark.parametrize("offset", [-2500, 900, 3000])
def test_a_constant_offset_is_found(offset):
    chance, source, french, start = random.Random(1), [], [], 5000
    for number in range(20):
        end = start + chance.randint(1000, 3000)
        source.append((f"This is step {number}.", start, end))
        french.append((f"Voici l'étape {number}.", start + offset, end + offset))
        start = end
    assert filled(source, french) == [text for text, *_ in french]


def test_a_sound_gets_the_translations_sound_and_never_its_speech():
    source = [("(air whooshing)", 0, 3000), ("Hello.", 3000, 5000), ("[Music]", 5000, 8000)]
    assert filled(source, [("Bonjour.", 0, 5000), ("[Musique]", 5000, 8000)]) == ["", "Bonjour.", "[Musique]"]


def test_lines_that_repeat_the_source_are_dropped_even_with_a_word_corrected():
    source = [
        ("- If the list is empty,", 0, 2000),
        ("the loupe stops here.", 2000, 4000),
        ("Use PyTorch.", 4000, 6000),
    ]
    chinese = [
        ("- 如果列表是空的，\n- If the list is empty,", 0, 2000),
        ("循环就会停止\nthe loop stops here.", 2000, 4000),
        ("用 PyTorch。\nUse PyTorch.", 4000, 6000),
    ]
    assert filled(source, chinese, "zh") == ["如果列表是空的，循环就会停止", "用 PyTorch。"]


def test_a_line_that_is_much_the_same_in_both_languages_is_kept():
    source = [("A classification task.", 0, 2000), ("PyTorch.", 2000, 4000)]
    french = ["Une classification.", "PyTorch."]
    alone = [(text, *times) for text, (_, *times) in zip(french, source, strict=True)]
    both = [(f"{text}\n{english}", *times) for text, (english, *times) in zip(french, source, strict=True)]
    assert filled(source, alone) == filled(source, both) == french


def test_text_without_times_is_refused():
    with pytest.raises(InputError, match="both need times"):
        filled([("Hello.", None, None)], [("Bonjour.", 0, 1000)])


def made_up(chance, words):
    cues, start = [], chance.choice([0, 3000])
    for _ in range(chance.randint(1, 12)):
        end = start + chance.choice([0, 300, 2000, 9000])
        cues.append((" ".join(next(words) for _ in range(chance.randint(0, 9))), start, end))
        start = chance.choice([start, (start + end) // 2, end, end, end + 20_000])
    return cues


@pytest.mark.parametrize(("language", "word"), [("fr", "mot"), ("hi", "शब्द"), ("ur", "لفظ"), ("zh", "词")])
def test_no_word_is_lost_doubled_or_reordered(language, word):
    for seed in range(100):
        chance = random.Random(seed)
        english = iter(lambda chance=chance: chance.choice(["We", "go", "Stop."]), None)
        source = [("Hello.", 0, 0), *made_up(chance, english)]
        stops = ["", "", ",", ".", " ?"]
        translation = made_up(chance, (f"{word}{number}{chance.choice(stops)}" for number in count()))
        texts = filled(source, translation, language)
        given = " ".join(text for text, *_ in translation)
        assert "".join(" ".join(texts).split()) == "".join(given.split()), seed
        assert language == "zh" or " ".join(texts).split() == given.split(), seed
