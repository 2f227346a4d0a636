"""The forms are model-written."""

import unicodedata

import pytest

from benchmarks.glossary import forms
from mtengine.glossary import Glossary, Kind, Term
from tests.data import DATA, needs_data


def preferred(source, target="x"):
    return Term(source, target, Kind.PREFERRED)


def kept(source):
    return Term(source, source, Kind.KEEP)


def said(text, *terms):
    glossary = Glossary([preferred(each) if isinstance(each, str) else each for each in terms], "en", "fr")
    return [text[hit.start : hit.end] for hit in glossary.in_source(text)]


def used(language, term, text):
    term = preferred("x", term) if isinstance(term, str) else term
    return [text[start:end] for start, end in Glossary([term], "en", language).in_target(text, term)]


@pytest.mark.parametrize(
    ("language", "term", "form"),
    [
        ("en", "probability", "Probabilities"),
        ("en", "matrix", "matrices"),
        ("en", "hypothesis", "hypotheses"),
        ("en", "analysis", "analyses"),
        ("en", "bias", "biases"),
        ("en", "local minimum", "local minima"),
        ("en", "attention mechanisms", "attention mechanism"),
        ("en", "fine-tune", "fine tuning"),
        ("en", "embed", "embedded"),
        ("en", "freeze", "frozen"),
        ("en", "classify", "classified"),
        ("en", "normalization", "normalisation"),
        ("en", "nearest neighbor", "nearest neighbours"),
        ("fr", "réseau neuronal", "réseaux neuronaux"),
        ("fr", "couche cachée", "Couches cachées"),
        ("fr", "convolutif", "convolutives"),
        ("fr", "taux d'apprentissage", "taux d’apprentissage"),
        ("fr", "descente de gradient", "descente du gradient"),
        ("fr", "fonction d'activation", "fonctions de l’activation"),
        ("fr", "entraîner", "entrainées"),
        ("fr", "nœud", "noeuds"),
        ("fr-CA", "générer", "génèrent"),
        ("vi", "chuẩn hóa", "chuẩn hoá"),
        ("vi", "xử lý", "xử lí"),
        ("vi", "thủy", unicodedata.normalize("NFD", "thuỷ")),
        ("hi", "विश्वविद्यालय", "विश्वविद्यालयों"),
        ("hi", "छिपी परत", "छिपी परतें"),
        ("hi", "बड़ा आँकड़ा", "बड़े आंकड़ों"),
        ("hi", "गहरा", "गहरी"),
        ("hi", "त्रुटि", "त्रुटियाँ"),
        ("hi", "हिन्दी भाषा", "हिंदी भाषाओं"),
        ("hi", "फ़ंक्शन", "फंक्शन"),
        ("hi", "प्रशिक्षित करना", "प्रशिक्षित किया"),
        ("ta", "பல்கலைக்கழகம்", "பல்கலைக்கழகத்திலிருந்து"),
        ("ta", "பல்கலைக்கழகம்", "பல்கலைக்கழகங்களுக்கும்"),
        ("ta", "நாடு", "நாட்டின்"),
        ("ta", "தரவு", "தரவைப்"),
        ("ta", "மாதிரி", "மாதிரியில்"),
        ("ta", "சொல்", "சொற்களை"),
        ("te", "ప్రభుత్వం", "ప్రభుత్వానికి"),
        ("kn", "ಶಾಲೆ", "ಶಾಲೆಗಳಲ್ಲಿ"),
        ("ml", "രാജ്യം", "രാജ്യങ്ങളിൽ"),
        ("mr", "कायदा", "कायद्यांमध्ये"),
        ("bn", "দেশ", "দেশগুলোর"),
        ("gu", "દેશ", "દેશોમાં"),
        ("pa", "ਬੱਚਾ", "ਬੱਚਿਆਂ"),
        ("ur", "بچہ", "بچوں"),
    ],
)
def test_a_term_is_found_with_its_ending(language, term, form):
    assert used(language, term, f"1 {form}.") == [form]


@pytest.mark.parametrize(
    ("language", "term", "other"),
    [
        ("en", "training", "train"),
        ("en", "weights", "weighted"),
        ("en", "mean", "meaning"),
        ("en", "new", "news"),
        ("en", "rat", "rated"),
        ("en", "net", "network"),
        ("en", "neural network", "neural, network"),
        ("fr", "couche", "coucher"),
        ("fr", "mode", "modèle"),
        ("vi", "hóa", "hòa"),
        ("hi", "देश", "विदेश"),
        ("hi", "कम", "कमरा"),
        ("hi", "विश्व", "विश्वविद्यालय"),
        ("ta", "நாடு", "நாட்கள்"),
        ("ta", "ஆண்", "ஆண்டு"),
        ("ta", "பல்", "பல்கலைக்கழகம்"),
    ],
)
def test_a_word_that_only_looks_alike_is_not_the_term(language, term, other):
    assert used(language, term, other) == []


def test_a_term_is_found_after_an_elided_article_and_in_scripts_without_spaces():
    assert used("fr", "entraînement", "Lors de l'entraînement") == ["entraînement"]
    assert used("zh", "神经网络", "这是神经网络的结构") == ["神经网络"]
    assert used("th", "ข้อมูล", "ชุดข้อมูลนี้") == ["ข้อมูล"]


def test_a_kept_term_may_take_a_plural_or_a_case_ending():
    assert used("ta", kept("GPU"), "GPUவில் மற்றும் GPU-க்கு") == ["GPU", "GPU"]
    assert used("vi", kept("batch"), "các batches") == ["batches"]
    assert said("Two GPUs rusted in rust.", kept("GPU"), kept("rust")) == ["GPUs", "rust"]


def test_the_longest_term_wins_and_none_overlap():
    terms = "deep neural", "neural network model", "network", "model"
    assert said("A deep neural network model is a model.", *terms) == ["neural network model", "model"]


def test_code_formulae_and_addresses_hold_no_terms_but_may_be_one():
    text = "Call model.fit(model), `the model`, model_id, $model$ or http://a.org/model: model's model(s)"
    assert said(text, "model") == ["model", "model"]
    assert said("C, C++ and Node.js", kept("C++"), kept("Node.js")) == ["C++", "Node.js"]


def test_an_acronym_that_is_also_a_word_needs_its_capitals():
    assert said("IT says it has a gpu.", kept("IT"), kept("GPU")) == ["IT", "gpu"]


def test_a_hit_has_the_closest_terms_best_first_and_then_the_forbidden():
    wrong = Term("train", "former", Kind.FORBIDDEN)
    verb, noun, other = (
        preferred("train", "entraîner"),
        preferred("training", "a"),
        preferred("training", "b"),
    )
    hits = Glossary([wrong, verb, noun, other], "en", "fr").in_source("training trains")
    assert [hit.terms for hit in hits] == [(noun, other, wrong), (verb, wrong)]


def test_a_name_and_the_common_noun_are_told_apart_by_case():
    name, noun = kept("Datasets"), preferred("dataset")
    hits = Glossary([name, noun], "en", "fr").in_source("With Datasets we load datasets or a dataset.")
    assert [hit.terms for hit in hits] == [(name,), (noun,), (noun,)]


@needs_data
@pytest.mark.parametrize("language", ["hi", "ta"])
def test_real_case_endings_are_found_without_many_more_stray_hits(language):
    figures = forms(DATA, language, "dev")
    assert figures.recall > 0.85 > figures.exact_recall
    assert figures.stray < figures.exact_stray + 0.1
