import pytest

from mtengine.checks.output import (
    changes_numbers,
    is_empty,
    is_too_long,
    is_too_short,
    loops,
    loses_a_large_number,
    wrong_script,
)


def test_output_is_empty_only_if_the_source_had_something_to_say():
    assert is_empty("Hello.", " . ")
    assert not is_empty("…", "")
    assert not is_empty("Hello.", "नमस्ते")


@pytest.mark.parametrize(
    "output",
    [
        "Le modèle de la de la de la de la",
        "Il apprend à partir des données, il apprend à partir des données.",
        "यह मॉडल मॉडल मॉडल मॉडल है",
        "这个模型模型模型模型模型模型模型",
        "Whooooooooooooooooo",
    ],
)
def test_output_that_repeats_itself_loops(output):
    assert loops("The model learns from data.", output)


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("No, no, no, no, no.", "Non, non, non, non, non."),
        ("We wonder.", "Nous nous demandons."),
        ("A billion.", "1 000 000 000"),
    ],
)
def test_repetition_that_belongs_there_is_no_loop(source, output):
    assert not loops(source, output)


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("123", "१२३"),
        ("3.5", "3,5"),
        ("Rs. 1,87,500", "187 500 roupies"),
        ("1,234.5", "1\u202f234,5"),
        ("0.125", "0,125"),
        ("sizes 1,2,3", "tailles 1, 2, 3"),
        ("from 5 to 7", "7 तक, 5 से"),
        ("two layers", "2 couches"),
    ],
)
def test_a_number_written_another_way_is_the_same_number(source, output):
    assert not changes_numbers(source, output)


@pytest.mark.parametrize(
    ("source", "output"),
    [("3.5", "35"), ("123", "१२४"), ("12 layers", "des couches"), ("0.001", "1"), ("last year", "en 2019")],
)
def test_a_number_that_is_lost_altered_or_made_up_is_a_change(source, output):
    assert changes_numbers(source, output)


def test_a_small_number_spelt_out_is_not_shown_as_lost():
    assert not loses_a_large_number("3 layers", "trois couches")
    assert loses_a_large_number("512 tokens", "des tokens")


@pytest.mark.parametrize(
    ("output", "language", "wrong"),
    [
        ("हम PyTorch Lightning use करते हैं", "hi", False),
        ("PyTorch Lightning", "hi", False),
        ("We use PyTorch Lightning here.", "hi", True),
        ("Wir verwenden es.", "hi", True),
        ("நாங்கள் பயன்படுத்துகிறோம்", "hi", True),
        ("ここでPyTorchを使います", "ja", False),
        ("여기서 사용합니다", "ko", False),
        ("Мы используем это", "fr", True),
        ("Chúng tôi dùng nó", "vi", False),
        ("42", "ur", False),
    ],
)
def test_the_script_is_wrong_unless_the_foreign_words_are_copied_terms(output, language, wrong):
    assert wrong_script("We use PyTorch Lightning here.", output, language) == wrong


def test_lengths_allow_for_scripts_that_say_more_in_a_character():
    source = "Machine learning models cannot read text in its raw form."
    assert not is_too_short(source, "机器学习模型无法读取原始文本。")
    assert not is_too_long("机器学习模型无法读取原始文本。", source)
    assert is_too_short(source, "Les modèles.")
    assert is_too_long("Hello.", source)
