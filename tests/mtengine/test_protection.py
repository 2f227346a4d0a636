import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtengine.backends import store
from mtengine.backends.families import Codec
from mtengine.protection import BRACKETS, NAMES, mask, protect_pair
from tests.data import T5


@pytest.fixture(scope="module")
def codec(model_cache):
    return Codec.load(store.prepare(T5, model_cache).weights, "en", "fr")


def hidden(text, codec):
    return [text[start:end] for start, end in mask(text, codec).hidden.values()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Take α ≈ 0.5, then square it: x^2.", ["α ≈ 0.5", "x^2"]),
        (r"The sum $\sum_i w_i$ and \(a + b\) agree.", [r"$\sum_i w_i$", r"\(a + b\)"]),
        ("Call model.fit(x, y) (see np.array).", ["model.fit(x, y)", "np.array"]),
        ("It is 'from_pretrained', or \"push_to_hub\"?", ["from_pretrained", "push_to_hub"]),
        ('Pass return_tensors="pt".', ['return_tensors="pt"']),
        ("The DataLoader's batches use x[0].", ["DataLoader", "x[0]"]),
        (
            "Read https://example.org/a_(b), or ask asha@example.org.",
            ["https://example.org/a_(b)", "asha@example.org"],
        ),
        ("Run `pip install it` with --quiet in /usr/bin.", ["`pip install it`", "--quiet", "/usr/bin"]),
        ("So y = 2x - 1 is a line, and {1, 2} a set.", ["y = 2x - 1", "{1, 2}"]),
        ("Between <s> and </s> in C++.", ["<s>", "</s>", "C++"]),
        ("Add ½ of x² in ℝ.", ["½", "x²", "ℝ"]),
        ("A naïve 你好 costs ₹5.", ["naïve", "你好", "₹5"]),
    ],
)
def test_code_formulae_and_unknown_letters_are_hidden_without_the_punctuation_round_them(
    codec, text, expected
):
    assert hidden(text, codec) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Rao, i.e. the U.S. teacher, has a PhD (and a Ph.D.).",
        "It costs $5 or $6 - about 3.5% - and/or more, at 20°.",
        "“Well…” she said — it’s the state-of-the-art model(s) & more!",
    ],
)
def test_prose_is_left_to_the_model(codec, text):
    assert hidden(text, codec) == []


def test_invisible_characters_that_the_model_lacks_do_not_hide_a_word(codec):
    assert codec.vocabulary.unknown not in codec.source_ids(mask("A hy\u00adphen‑word.", codec).text)
    assert hidden("A hy\u00adphen‑word.", codec) == []


def test_placeholders_may_come_back_in_another_order_or_other_digits(codec):
    masked = mask("Feed x_1 to f(y).", codec)
    assert masked.text == "Feed Z1 to Z2."
    assert masked.restore("Z२ reçoit Z1.") == ("f(y) reçoit x_1.", True)


def test_text_that_looks_like_a_placeholder_is_not_taken_for_one(codec):
    masked = mask("Layer Z1 feeds x_1.", codec)
    assert masked.restore(masked.text) == ("Layer Z1 feeds x_1.", True)
    assert masked.text == "Layer Z1 feeds Z2."


PROSE = st.lists(st.sampled_from([*"aZ12 .,()[]{}$`\\'\"<=-α²你", "word", " is ", "Z1", "[1]", "f(x)"])).map(
    "".join
)


@settings(deadline=None)
@given(text=PROSE, output=PROSE, style=st.sampled_from([NAMES, BRACKETS]))
def test_nothing_hidden_is_lost_whatever_the_model_writes(codec, text, output, style):
    restored, _ = mask(text, codec, style).restore(output)
    assert all(content in restored for content in hidden(text, codec))


@settings(deadline=None)
@given(text=PROSE | st.text())
def test_the_model_never_reads_an_unknown_token(codec, text):
    assert codec.vocabulary.unknown not in codec.source_ids(mask(text, codec).text)


@settings(deadline=None)
@given(text=PROSE)
def test_a_model_that_copies_gives_back_the_text(codec, text):
    masked = mask(text, codec)
    restored, intact = masked.restore(masked.text)
    assert (restored.replace(" ", ""), intact) == (text.replace(" ", ""), True)


def test_a_training_pair_is_masked_as_drafting_masks_it(codec):
    source = "Compare x^2 with x^2 + 1 in model.fit."
    assert protect_pair(source, "Dans `model.fit`, comparez x^2 + 1 à x^2.", codec) == (
        mask(source, codec).text,
        "Dans `Z3`, comparez Z2 à Z1.",
    )


def test_what_the_translator_changed_is_not_masked_in_training(codec):
    assert protect_pair("Use a DataLoader on x_1.", "Utilisez un chargeur sur x_1.", codec) == (
        "Use a DataLoader on Z1.",
        "Utilisez un chargeur sur Z1.",
    )
