"""Drafts that obey a glossary, know their doubts and bring others, with the real t5-small."""

import pytest

from benchmarks import terms as benchmark
from mtengine import evaluation
from mtengine.backends.engine import DraftRequest
from mtengine.backends.terms import french
from mtengine.corpora.reading import read_pairs
from mtengine.glossary import Kind, Term
from mtengine.text import comparable
from tests.data import HF_COURSE, T5, needs_data


def prefer(source, target):
    return Term(source, target, Kind.PREFERRED)


def keep(source):
    return Term(source, source, Kind.KEEP)


@pytest.fixture
def draft(engine):
    def one(text, *terms, **fields):
        return engine.draft(DraftRequest(T5, "en", "fr", (text,), glossaries=(terms,), **fields))[0]

    return one


def test_rust_stays_when_it_is_to_be_kept_in_english(draft):
    text = "I want to learn the rust language"
    assert "rouille" in draft(text).text
    kept = draft(text, keep("rust"))
    assert "rust" in kept.text.split()
    assert "rouille" not in kept.text
    assert kept.flag == ""


@pytest.mark.parametrize(
    ("text", "term", "wanted"),
    [
        ("We load the datasets.", prefer("dataset", "jeu de données"), "les jeux de données."),
        ("The training is slow.", prefer("training", "entraînement"), "L'entraînement est lent."),
        ("This house is small.", prefer("house", "habitation"), "Cette habitation est petite."),
        ("The house is small.", prefer("house", "logement"), "Le logement est petit."),
        ("We add special tokens.", keep("token"), "des tokens spéciaux."),
        ("We train the model.", prefer("train", "entraîner"), "Nous entraînons le modèle."),
        ("Training a model is slow.", prefer("training", "entraînement"), "L'entraînement d'un modèle"),
        ("The module is in the house.", prefer("house", "logement"), "Le module figure dans le logement."),
    ],
)
def test_a_term_gets_its_article_number_and_agreement(draft, text, term, wanted):
    assert wanted not in draft(text).text
    assert wanted in draft(text, term).text


def test_a_draft_that_has_any_of_the_allowed_terms_is_left_alone(draft):
    assert draft("The houses are small.", prefer("house", "logement"), prefer("house", "maison")) == draft(
        "The houses are small."
    )


def test_terms_and_code_share_a_sentence(draft):
    text = draft("We call f(x) in Hugging Face.", keep("Hugging Face"), keep("Face")).text
    assert "f(x)" in text
    assert "Hugging Face" in text


@pytest.mark.parametrize("source", ["small", ""])
def test_a_forbidden_word_is_avoided(draft, source):
    avoided = draft("The house is small.", Term(source, "petit", Kind.FORBIDDEN))
    assert "petit" not in avoided.text
    assert (avoided.text[:9], avoided.flag) == ("La maison", "")


def test_a_noun_is_not_forced_into_a_verbs_place_and_the_draft_is_flagged(draft):
    text = "We ask it to output the first word."
    flagged = draft(text, prefer("output", "sortie"))
    assert (flagged.text, flagged.flag, flagged.confidence) == (draft(text).text, "missed_term", 1)


def test_one_request_obeys_each_texts_own_glossary(engine):
    glossaries = ((), (prefer("house", "logement"),))
    request = DraftRequest(
        T5, "en", "fr", ("The house is small.",) * 2, glossaries=glossaries, glossary_of=(1, 0)
    )
    assert [each.text for each in engine.draft(request)] == [
        "Le logement est petit.",
        "La maison est petite.",
    ]


def test_a_made_up_word_is_unsure_and_code_and_terms_are_not(draft):
    text = "The house is small. Call 𝑓(x) on the whooshing tokens."
    doubted = draft(text, keep("token"))
    words = [doubted.text[start:end] for start, end in doubted.unsure]
    assert words
    assert set(words) <= set(doubted.text.removesuffix(".").split()) - {"maison", "petite.", "𝑓(x)", "tokens"}
    assert doubted.confidence < draft("The house is small.").confidence <= 100


def test_other_drafts_differ_in_their_words_and_obey_the_glossary(draft):
    first = draft("So now we can have a look at the dataset.", prefer("dataset", "corpus"), with_others=True)
    texts = [first.text, *first.others]
    assert len(set(map(comparable, texts))) == len(texts) >= 3
    assert all("corpus" in text for text in texts)


@pytest.mark.parametrize(
    ("phrase", "plural", "is_feminine"),
    [
        ("réseau neuronal", "réseaux neuronaux", False),
        ("boucle d'entraînement", "boucles d'entraînement", True),
        ("taux d'apprentissage", "taux d'apprentissage", False),
        ("valeur propre", "valeurs propres", True),
        ("modèle BERT", "modèles BERT", False),
        ("matrice", "matrices", True),
    ],
)
def test_french_terms_have_a_plural_and_a_gender(phrase, plural, is_feminine):
    assert (french.plural(phrase), french.is_feminine(phrase)) == (plural, is_feminine)


def test_the_word_before_a_placeholder_is_elided():
    assert [french.joined(word, "encodeur") for word in ("Le ", "du ", "ce ", "utile ")] == [
        "L'encodeur",
        "de l'encodeur",
        "cet encodeur",
        "utile encodeur",
    ]


@needs_data
def test_nineteen_drafts_in_twenty_use_their_terms_and_quality_does_not_fall(engine):
    glossary = benchmark.read_glossary(benchmark.GLOSSARY, "en", "fr")
    pairs = [
        p for p in read_pairs(HF_COURSE / "en-fr.test.tsv.gz", "en", "fr") if glossary.in_source(p.source)
    ]
    sources, references = tuple(pair.source for pair in pairs), [pair.target for pair in pairs]
    free, bound = (
        [each.text for each in engine.draft(DraftRequest(T5, "en", "fr", sources, glossaries=(terms,)))]
        for terms in ((), glossary.terms)
    )
    obeying = [all(benchmark.uses(glossary, *pair)) for pair in zip(sources, bound, strict=True)]
    assert sum(obeying) >= 0.95 * len(pairs)
    assert evaluation.score(bound, references, "fr").chrf > evaluation.score(free, references, "fr").chrf
