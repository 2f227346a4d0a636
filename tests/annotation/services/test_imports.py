import pytest

from annotation.models import Pair, Role, State, Unit
from annotation.services import corrections, exports
from mtengine import formats
from tests.samples import FRENCH, LECTURE, NPTEL, SENTENCES, numbered, srt, zipped


def titles(course):
    return [lecture.title for lecture in course.lectures.all()]


def rows(*fields):
    return list(Unit.objects.order_by("translation", "position").values_list(*fields))


def test_a_zip_comes_in_natural_order_and_a_bad_file_does_not_stop_the_others(course, bring):
    files = {"week10.srt": LECTURE, "Week2.txt": b"Hello.", "week3.srt": b"", "__MACOSX/._week2.txt": b"\0"}
    outcome = bring({"course.zip": zipped(files), "a.en.srt": srt(["First."])})
    assert titles(course) == ["a", "Week2", "week10"]
    assert outcome.errors == ["week3.srt: the file is empty."]


def test_files_of_one_name_in_several_folders_are_named_after_them(course, bring):
    bring({"all.zip": zipped({"week1/transcript.srt": LECTURE, "week2/transcript.srt": srt(["Hello."])})})
    assert titles(course) == ["week1 - transcript", "week2 - transcript"]


def test_the_same_file_is_noticed_under_any_name_and_line_ends(course, bring):
    outcome = bring({"a.srt": LECTURE, "b.srt": LECTURE.replace(b"\n", b"\r\n")})
    assert outcome.skipped == ["b.srt: This is already in the course, as “a”."]
    bring({"c.srt": LECTURE}, choices={0: "new"})
    assert titles(course) == ["a", "c"]


def test_other_text_under_a_known_name_is_another_lecture(course, bring):
    bring({"a.srt": LECTURE})
    bring({"A.srt": srt(["Hello."])})
    assert titles(course) == ["a", "A (2)"]


def test_a_twin_lecture_under_another_name_replaces_nothing(course, bring):
    bring({"pytorch.srt": srt(numbered(9)), "tensorflow.srt": srt(numbered(10))})
    assert titles(course) == ["pytorch", "tensorflow"]


def test_only_a_manager_uploads_transcripts(course, asha, bring):
    assert "Only a manager" in bring({"a.srt": LECTURE}, by=asha).errors[0]
    asha.memberships.update(role=Role.MANAGER)
    assert bring({"a.srt": LECTURE}, by=asha).added


@pytest.mark.parametrize("name", ["week1.fr.srt", "a/French/week1.sbv", "week1 (FR).srt", "week1_fr-FR.srt"])
def test_a_translation_that_comes_with_its_lecture_fills_it_for_a_person_to_check(course, bring, name):
    bring({name: FRENCH, "week1.srt": LECTURE})
    assert titles(course) == ["week1"]
    assert rows("text", "state") == [
        ("Bonjour, et bienvenue dans ce cours.", State.TO_CHECK),
        ("Nous appelons model.fit() quand a < b.", State.TO_CHECK),
        ("La maison est petite.", State.TO_CHECK),
    ]
    assert not Pair.objects.exists()


def test_an_existing_translation_overwrites_nobodys_work(translation, unit, confirm, bring):
    confirm(unit, "Salut", state=State.EDITING)
    outcome = bring({"any name.sbv": FRENCH}, purpose="fr", lecture=translation.lecture)
    assert outcome.changes[0].startswith("Filled 2 of the 3 segments")
    assert rows("text")[0] == ("Salut",)


def test_a_source_file_in_a_folder_named_after_the_target_is_no_translation(translation, bring):
    bring({"fr/week1.srt": LECTURE.replace(b"small", b"big")})
    assert rows("segment__text", "text")[2] == ("The house is big.", "")


def test_a_translation_whose_lecture_was_skipped_says_so(course, bring):
    outcome = bring({"week1.srt": LECTURE, "week1.fr.srt": FRENCH}, choices={0: "skip"})
    assert (titles(course), len(outcome.errors)) == ([], 1)


def test_subtitles_give_an_nptel_transcript_real_times_and_its_translations_stay(upload, confirm, bring):
    translation = upload(NPTEL, "week1.txt")
    assert translation.transcript.to_plain().times_are_estimated
    confirm(translation.units.get(position=2), "La maison est petite.")
    bring({"week1.srt": LECTURE.replace(b"house", b"mouse").lower()})
    expected = [(SENTENCES[0], 1000, 5000), (SENTENCES[1], 6000, 9000), (SENTENCES[2], 10000, 12000)]
    assert rows("segment__text", "segment__start_ms", "segment__end_ms") == expected
    translation.refresh_from_db()
    file = exports.lecture(translation=translation, format_id="srt", with_drafts=False)
    assert [(cue.start_ms, cue.text) for cue in formats.read(file.content, "").cues] == [
        (10000, "La maison est petite.")
    ]

    assert bring({"week1.txt": NPTEL}).skipped
    bring({"week1.txt": NPTEL.replace(b"morning", b"evening")})
    assert rows("segment__text", "segment__start_ms")[0] == (
        "Good evening, and welcome to this course.",
        1000,
    )
    assert corrections.has_real_times(translation.lecture.current_transcript().to_plain())


def test_subtitles_of_another_lecture_give_no_times(upload, bring):
    upload(NPTEL, "week1.txt")
    outcome = bring({"week1.srt": srt(numbered(3))}, purpose="times")
    assert "of the lecture's words are in these subtitles" in outcome.errors[0]
