import random

import pytest

from annotation.models import State, Unit
from annotation.services import corpus, corrections, courses, editing, exports
from tests.annotation.services.test_drafting import Naming
from tests.samples import srt

SOURCES = ["We use fast organizers.", "They split text.", "Each piece is a token.", "That is all for today."]
FRENCH = ["Un.", "Deux.", "Trois.", "Quatre."]


@pytest.fixture
def translation(upload, confirm):
    translation = upload(srt(SOURCES))
    for unit, text in zip(translation.units.order_by("position"), FRENCH, strict=True):
        confirm(unit, text)
    return translation


@pytest.fixture
def correct(translation, bring):
    return lambda sources: bring({"other name.srt": srt(sources)}, lecture=translation.lecture)


def rows(translation):
    return [
        (unit.segment.text, unit.text, unit.get_state_display())
        for unit in translation.units.order_by("position")
    ]


def pairs(translation):
    return set(corpus.current_pairs(translation.language_pair).values_list("source", "target"))


def test_unchanged_sentences_keep_their_work_and_changed_ones_are_marked(translation, bring):
    ids = list(translation.units.order_by("position").values_list("pk", flat=True))
    outcome = bring({"Week1.srt": srt(["Hello.", "We use fast tokenizers.", *SOURCES[1:3]])})
    assert outcome.changes == ["Updated “week1”. Sentences: 2 unchanged, 1 new, 1 changed, 1 removed."]
    assert rows(translation) == [
        ("Hello.", "", "untouched"),
        ("We use fast tokenizers.", "Un.", "to-check"),
        (SOURCES[1], "Deux.", "translated"),
        (SOURCES[2], "Trois.", "translated"),
    ]
    changed = translation.units.get(position=1)
    assert (changed.pk, changed.former_source) == (ids[0], SOURCES[0])
    assert Unit.with_retired.get(pk=ids[3], position=None).text == "Quatre."
    assert pairs(translation) == {(SOURCES[1], "Deux."), (SOURCES[2], "Trois.")}


def test_confirming_again_pairs_the_text_with_the_new_source(translation, correct, confirm):
    correct(["We use fast tokenizers.", *SOURCES[1:]])
    confirm(translation.units.get(position=0), "Un.")
    assert ("We use fast tokenizers.", "Un.") in pairs(translation)
    assert translation.units.get(position=0).reason_to_check == ""


def test_joined_sentences_bring_both_texts_and_a_split_one_keeps_its_own(translation, correct):
    correct([SOURCES[0], "They split text, each piece is a token.", "That is all for.", "Today."])
    assert [row[1:] for row in rows(translation)] == [
        ("Un.", "translated"),
        ("Deux. Trois.", "to-check"),
        ("Quatre.", "to-check"),
        ("", "untouched"),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_uploading_the_first_version_again_undoes_any_change(translation, correct, seed):
    before, chance = (rows(translation), pairs(translation)), random.Random(seed)
    for _ in range(2):
        words = [word for word in " ".join(SOURCES).split() if chance.random() > 0.15]
        text = " ".join(chance.choice([word, word, word.strip("."), f"{word.strip('.')}."]) for word in words)
        correct(chance.sample([text, "Something else entirely."], chance.randint(1, 2)))
    correct(SOURCES)
    assert (rows(translation), pairs(translation)) == before


def test_an_editor_left_open_can_still_save_to_a_removed_sentence(translation, correct, admin):
    last = translation.units.get(position=3)
    correct(SOURCES[:3])
    unit, revision = editing.save(
        author=admin, unit_id=last.pk, edit=editing.Edit(1, "Fin.", State.TRANSLATED)
    )
    assert (unit.text, revision.is_stale, len(pairs(translation))) == ("Fin.", False, 3)


def fix(translation, by, text="We use fast tokenizers."):
    unit = translation.units.get(position=0)
    return corrections.fix_segment(by=by, unit_id=unit.pk, text=text, seen=unit.segment.text)


def test_a_fixed_word_reaches_every_language_and_later_ones(course, translation, asha):
    courses.add_language(by=None, course=course, target="hi")
    fix(translation, asha)
    courses.add_language(by=None, course=course, target="ta")
    assert [rows(each)[0] for each in translation.lecture.translations.order_by("pk")] == [
        ("We use fast tokenizers.", "Un.", "to-check"),
        *[("We use fast tokenizers.", "", "untouched")] * 2,
    ]
    assert rows(translation)[1] == (SOURCES[1], "Deux.", "translated")
    bilingual = exports.lecture(translation=translation, format_id="bilingual-srt", with_drafts=True)
    assert b"fast tokenizers" in bilingual.content


def test_a_file_that_still_has_the_misheard_word_does_not_undo_its_fix(translation, asha, correct):
    fix(translation, asha)
    correct([*SOURCES, "Goodbye."])
    assert rows(translation)[0][0] == "We use fast tokenizers."
    correct(["So, we use fast organizers here.", *SOURCES[1:]])
    assert rows(translation)[0][0] == "So, we use fast tokenizers here."


def test_a_draft_of_the_old_source_is_not_stored_for_the_new(upload, base, admin, run_jobs):
    translation, asked = upload(srt(SOURCES)), []

    class Echo(Naming):
        def stream(self, request):
            asked.append(request.texts)
            fix(translation, admin)
            yield from super().stream(request)

    run_jobs(Echo())
    assert translation.units.get(position=0).draft == ""
    run_jobs(Echo())
    assert asked[1:] == [("We use fast tokenizers.",)]
