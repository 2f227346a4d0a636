"""The translations here are model-written."""

import time
from dataclasses import replace

import pytest

from annotation.services import check_messages
from benchmarks import checks as benchmark
from mtengine.checks import suite
from mtengine.checks.base import Case
from mtengine.cues import Cue
from mtengine.glossary import Glossary, Kind, Term
from tests.data import DATA, needs_data

GLOSSARY = Glossary(
    [
        Term("layer", "couche", Kind.PREFERRED),
        Term("layer", "strate", Kind.PREFERRED),
        Term("layer", "calque", Kind.FORBIDDEN),
        Term("", "digital", Kind.FORBIDDEN),
        Term("neural network", "réseau de neurones", Kind.PREFERRED),
        Term("neural network", "réseau", Kind.FORBIDDEN),
        Term("Rust", "Rust", Kind.KEEP),
    ],
    "en",
    "fr",
)
LONG = "The gradient tells us in which direction the loss grows fastest, so we step the other way."


def case(source, target, language="fr", **more):
    return Case(source, target, "en", language, GLOSSARY if language == "fr" else None, **more)


# For each problem: a case, the message, and the words that are marked in the source and in the target.
EXAMPLES = {
    "untranslated": (
        case("Run it now.", "run it now."),
        "This is the same as the source.",
        [],
        ["run it now."],
    ),
    "partly-untranslated": (
        case("Now we see that this is the best one.", "Nous voyons that this is the best one."),
        "“that this is the best one” is not translated.",
        [],
        ["that this is the best one"],
    ),
    "wrong-script": (
        case("It is small.", "yah chhota.", "hi"),
        "This is not in the script of Hindi.",
        [],
        ["yah", "chhota"],
    ),
    "stray-script": (case("It is small.", "यह बहुत ছোট है।", "hi"), "“ছোট” is in another script.", [], ["ছোট"]),
    "number-changed": (
        case("It takes 3.5 days.", "Il faut 3,6 jours."),
        "The source has 3.5, but the translation has 3,6.",
        ["3.5"],
        ["3,6"],
    ),
    "number-missing": (case("Take 5 steps.", "Faites des pas."), "The number 5 is missing.", ["5"], []),
    "number-added": (
        case("Take steps.", "Faites 40 pas."),
        "The number 40 is not in the source.",
        [],
        ["40"],
    ),
    "code-changed": (
        case("Call model.fit() now.", "Appelez modele.fit() ici."),
        "“model.fit()” has become “modele.fit()”.",
        ["model.fit()"],
        ["modele.fit()"],
    ),
    "code-missing": (
        case("Stop if a < b.", "Arrêtez ici."),
        "“a < b” is missing. Copy it as it is.",
        ["a < b"],
        [],
    ),
    "term-forbidden": (
        case("Add layers.", "Couches et calques."),
        "The glossary forbids “calque”.",
        ["layers"],
        ["calques"],
    ),
    "term-missing": (
        case("Add layers.", "Ajoutez des niveaux."),
        "The glossary has “couche / strate” for “layer”.",
        ["layers"],
        [],
    ),
    "term-translated": (
        case("I like Rust.", "J'aime la rouille."),
        "The glossary keeps “Rust” untranslated.",
        ["Rust"],
        [],
    ),
    "repeated": (case("The end of it.", "La fin de\nde cela."), "“de” is repeated.", [], ["de\nde"]),
    "too-short": (
        case(LONG, "Le gradient."),
        "This is only 13% as long as the source. Is something left out?",
        [],
        [],
    ),
    "too-long": (
        case("Go on now.", "Continuez donc, car il reste beaucoup à faire ici."),
        "This is 500% as long as the source. Is something there twice?",
        [],
        [],
    ),
    "translated-otherwise": (
        case("Thank you.", "Merci bien.", elsewhere=["Merci bien !", "Merci\nbeaucoup."]),
        "Elsewhere in this course it is “Merci beaucoup.”",
        [],
        ["bien"],
    ),
    "no-stop": (
        case("It works.", "Ça marche"),
        "The closing mark is missing: the source ends with “.”",
        ["."],
        ["e"],
    ),
    "no-question-mark": (
        case("Why?", "Pourquoi."),
        "The source is a question, but the question mark is missing.",
        ["?"],
        ["."],
    ),
    "added-question-mark": (
        case("It works.", "Ça marche ?"),
        "The translation is a question, but the source is not.",
        ["."],
        ["?"],
    ),
    "too-fast": (
        case("It works well.", "Cela marche très bien.", cues=[Cue("Cela marche très bien.", 0, 1000)]),
        "Too fast to read (22 cps, over 17). Cut 5 characters.",
        [],
        [],
    ),
}
ODD_TEXTS = ["…", "?", "0", "\n.\n", "$", "\u200d", "𝛼 😀 ٣", "a a", "((((", ".5", "-53"]


@pytest.mark.parametrize("check", suite.CHECKS, ids=lambda check: check.id)
class TestEveryCheck:
    def test_says_what_is_wrong_and_where_and_no_other_check_joins_in(self, check):
        for problem in check.problems:
            given, *expected = EXAMPLES[problem]
            [(check_id, finding)] = suite.run(given)
            assert (check_id, finding.problem) == (check.id, problem)
            assert expected == [
                check_messages.of(finding),
                [given.source[slice(*place)] for place in finding.in_source],
                [given.target[slice(*place)] for place in finding.in_target],
            ]

    def test_marks_only_what_is_there_in_odd_texts(self, check):
        for source in ODD_TEXTS:
            for target in ODD_TEXTS:
                for language in ("fr", "hi", "zh"):
                    for finding in check.find(case(source, target, language)):
                        assert all(0 <= start < end <= len(source) for start, end in finding.in_source)
                        assert all(0 <= start < end <= len(target) for start, end in finding.in_target)

    def test_is_quick_on_the_longest_text(self, check):
        started = time.process_time()
        for piece in ("de ", "1 ", "$x_", "我", "the a_b ", "(", ". "):
            for language in ("fr", "zh"):
                list(check.find(case(f"{LONG} 12 x_i", piece * (20_000 // len(piece)), language)))
        assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("source", "target", "language"),
    [
        ("Read 123 pages.", "१२३ पन्ने पढ़ें।", "hi"),
        ("It is 3.5 or 1,000.", "C'est 3,5 ou 1 000.", "fr"),
        ("It costs 1.5 million.", "इसकी कीमत 15 लाख है।", "hi"),
        ("About 25,000 came.", "约2万5000人来了。", "zh"),
        ("Take 2 steps at 3 pm.", "Faites deux pas à 15 h.", "fr"),
        ("Keep the 41 best.", "सबसे अच्छे इकतालीस रखें।", "hi"),
        ("Take seven steps.", "Faites 7 pas.", "fr"),
        ("It moves slowly.", "यह धीरे धीरे चलता है।", "hi"),
        ("We get up.", "Nous nous levons.", "fr"),
        ("No no, stop.", "Non non, arrêtez.", "fr"),
        ("Is it small?", "کیا یہ چھوٹا ہے؟", "ur"),
        ("It is small.", "มันเล็ก", "th"),
        ('He said "stop."', "Il a dit « stop. »", "fr"),
        ("Use PyTorch here.", "यहाँ PyTorch और GPU लें।", "hi"),
        ("PyTorch.", "PyTorch.", "fr"),
        ("We get $x + y$ in f(a, b).", "On a $x+y$ dans `f(a,b)`.", "fr"),
        ("The neural network has layers.", "Le réseau de\nneurones a des strates.", "fr"),
        ("Take 5 steps.", " \n", "fr"),
    ],
)
def test_a_right_translation_has_no_warning(source, target, language):
    assert list(suite.run(case(source, target, language))) == []


@pytest.mark.parametrize(
    ("source", "target", "language", "problem"),
    [
        ("Read 123 pages.", "१२४ पन्ने पढ़ें।", "hi", "number-changed"),
        ("It has 10,000 rows.", "Il a 1 000 lignes.", "fr", "number-changed"),
        ("It costs 1.5 million.", "इसकी कीमत 25 लाख है।", "hi", "number-changed"),
        ("It is -3 today.", "Il fait 3 ici.", "fr", "number-changed"),
        ("The house of Ram.", "राम का का घर।", "hi", "repeated"),
        ("The digital age.", "Le monde digital.", "fr", "term-forbidden"),
        ("It is small.", "It is small.", "hi", "untranslated"),
    ],
)
def test_leniency_has_its_limits(source, target, language, problem):
    assert [finding.problem for _, finding in suite.run(case(source, target, language))] == [problem]


def test_both_places_of_a_vietnamese_tone_are_one_translation():
    assert list(suite.run(case("Peace.", "Hòa bình.", "vi", elsewhere=["Hoà bình."]))) == []


def test_a_complaint_keeps_its_key_until_what_it_is_about_changes():
    def key(given):
        return next(suite.run(given))[1].key(given.source)

    first = case("Take 42 steps.", "Faites 24 pas.")
    assert key(first) == key(replace(first, target="Il faut faire 24 pas."))
    assert key(first) != key(replace(first, target="Faites 25 pas."))
    assert key(first) != key(replace(first, source="Take 42 more steps."))


@pytest.fixture(scope="module")
def courses():
    return dict(benchmark.courses(DATA, "test"))


@needs_data
def test_few_human_translations_raise_a_false_alarm(courses):
    raised = {name: benchmark.alarms(cases) for name, cases in courses.items()}
    assert len(raised) == 26
    assert max(each.stops_aside for each in raised.values()) < 0.05
    # The translators of these three often did leave out the last stop.
    assert {name for name, each in raised.items() if each.share >= 0.05} <= {
        "ntrex ml",
        "ntrex my",
        "ntrex pa",
    }


@needs_data
def test_most_planted_faults_are_caught(courses):
    results = benchmark.caught([*courses["hf-course fr"], *courses["d2l vi"], *courses["ntrex hi"]])
    for name in (
        "A digit changed",
        "Code dropped",
        "The source copied",
        "Two thirds left out",
        "Two words doubled",
    ):
        planted, caught = results[name]
        assert caught > 0.75 * planted > 0, name
