from benchmarks.glossary import rows_of
from mtengine.glossary import Glossary, Kind, Term
from mtengine.glossary.proposals import Sentence, propose
from tests.data import HF_COURSE, needs_data

PAIRS = [
    ("We build a neural network in PyTorch.", "Nous créons un réseau de neurones avec PyTorch."),
    ("The neural networks are very good.", "Les réseaux de neurones sont très bons."),
    ("For example, this neural network is small.", "Par exemple, ce réseau de neurones est petit."),
    ("I like the tensor of PyTorch.", "J'aime le tenseur de PyTorch."),
    ("Here is an example with PyTorch and a tensor.", "Voici un exemple avec PyTorch et un tableau."),
    ("In the example we see the tensors.", "Dans l'exemple, on voit les matrices."),
    *[("Call `the widget` now.", "Appelez-le maintenant.")] * 10,
]


def proposed(pairs, terms=(), declined=()):
    sentences = [Sentence(0, *pair) for pair in pairs]
    return {
        each.source: each.target for each in propose(sentences, Glossary(terms, "en", "fr"), declined, 50)
    }


def test_repeated_terms_are_proposed_with_a_translation_only_where_segments_agree():
    assert proposed(PAIRS) == {"neural network": "réseau de neurones", "PyTorch": "PyTorch", "tensor": ""}


def test_without_confirmed_text_only_a_name_has_a_suggestion():
    assert proposed([(source,) for source, _ in PAIRS]) == {
        "neural network": "",
        "PyTorch": "PyTorch",
        "tensor": "",
    }


def test_what_is_in_the_glossary_or_was_dismissed_is_not_proposed():
    assert list(proposed(PAIRS, [Term("neural networks", "x", Kind.PREFERRED)], ["tensor"])) == ["PyTorch"]


@needs_data
def test_a_real_course_yields_its_own_vocabulary():
    found = proposed([(row["en"], row["fr"]) for row in rows_of(HF_COURSE / "en-fr.train.tsv.gz")])
    assert (found["dataset"], found["loss"], found["Hugging Face"]) == (
        "jeu de données",
        "perte",
        "Hugging Face",
    )
    assert not {"video", "example", "thing", "use", "Hugging"} & found.keys()
