"""Hindi and Tamil case endings. No such model is run: NTREX's human translations stand in for its output."""

from functools import cache
from pathlib import Path

import pytest
import regex

from mtengine.backends.families import T5
from mtengine.backends.runner import Output
from mtengine.backends.terms import endings
from mtengine.backends.texts import draft_text
from mtengine.backends.vocabulary import SPACE, Vocabulary
from mtengine.corpora.reading import read_pairs
from mtengine.glossary import Glossary, Kind, Term
from tests.data import DATA, needs_data

# A term, one of its forms, and the ending as a model would write it on a placeholder.
FORMS = [
    ("hi", "country", "देश", "देशों", "ों"),
    ("hi", "company", "कंपनी", "कंपनियों", "यों"),
    ("hi", "child", "बच्चा", "बच्चों", "ों"),
    ("ta", "government", "அரசாங்கம்", "அரசாங்கத்தின்", "-இன்"),
    ("ta", "country", "நாடு", "நாட்டின்", "ன்"),
    ("ta", "party", "கட்சி", "கட்சியின்", "இன்"),
    ("ta", "city", "நகரம்", "நகரத்தில்", "-இல்"),
]
every_form = pytest.mark.parametrize(("language", "source", "target", "form", "ending"), FORMS)


@cache
def codec(language):
    """It has a token for every letter."""
    pieces = ["<pad>", "</s>", "<unk>", *map(chr, range(33, 0x2600))]

    def split(text):
        return list(SPACE + text.replace(" ", SPACE))

    return T5(Vocabulary(Path(), {piece: n for n, piece in enumerate(pieces)}, split, split), "en", language)


@cache
def ntrex(language):
    files = sorted((DATA / "multiparallel" / "ntrex").glob("*.tsv.gz"))
    return [pair for file in files for pair in read_pairs(file, "en", language)]


def drafted(text, language, term, answer):
    """The draft, and what the model was asked."""
    step, asked = draft_text(text, codec(language), Glossary([term], "en", language)), []
    try:
        attempts = next(step)
        while True:
            asked += [attempt.text for attempt in attempts]
            attempts = step.send([Output(codec(language).target_ids(answer(a.text))) for a in attempts])
    except StopIteration as stop:
        return stop.value, asked


def clauses(language, form):
    """The words round each use of `form`."""
    around = regex.compile(rf"(?<!\S)(?:[\p{{L}}\p{{M}}]+ ){{1,3}}{form}(?: [\p{{L}}\p{{M}}]+){{1,3}}(?!\S)")
    found = [each[0] for pair in ntrex(language) for each in around.finditer(pair.target)]
    found = [each for each in found if each.count(form[:3]) == 1 and len(each) < 80]
    assert found
    return found


@needs_data
@every_form
def test_an_inflected_term_that_the_model_wrote_is_left_alone(language, source, target, form, ending):
    text = f"It is about the {source} now."
    for clause in clauses(language, form):
        draft, asked = drafted(text, language, Term(source, target, Kind.PREFERRED), lambda _, c=clause: c)
        assert (draft.text, draft.flag, asked) == (clause, "", [text])


@needs_data
@every_form
def test_an_ending_on_a_placeholder_stays_on_the_term(language, source, target, form, ending):
    for clause in clauses(language, form):

        def answer(text, clause=clause):
            return clause.replace(form, f"Z1{ending}" if "Z1" in text else "")

        draft, _ = drafted(
            f"It is about the {source} now.", language, Term(source, target, Kind.PREFERRED), answer
        )
        assert (draft.text, draft.flag) == (clause, "")


@pytest.mark.parametrize(
    ("term", "ending", "joined"),
    [
        ("GPU", "-வில்", "GPU-வில்"),
        ("கணினி", "வை", "கணினியை"),
        ("மரம்", "கள்", "மரங்கள்"),
        ("மாணவர்", "க்கு", "மாணவருக்கு"),
        ("தரவு", "க்கு", "தரவுக்கு"),
        ("भाषा", "ओं", "भाषाओं"),
    ],
)
def test_an_ending_is_fitted_to_the_terms_last_sound(term, ending, joined):
    assert endings.attached(term, ending) == joined
