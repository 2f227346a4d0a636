import pytest

from annotation.models import Pair, Role, State, Unit
from annotation.services import corrections, exports
from annotation.services.imports import planning
from annotation.services.imports.steps import Request
from annotation.services.imports.uploads import Upload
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


def test_subtitles_that_gave_times_do_not_replace_the_text_when_they_come_again(upload, bring):
    upload(NPTEL, "week1.txt")
    heard = LECTURE.lower().replace(b".\n", b"\n")
    assert bring({"week1.srt": heard}).changes
    assert bring({"week1.srt": heard}).skipped
    assert rows("segment__text") == [(sentence,) for sentence in SENTENCES]
    bring({"week1.srt": LECTURE.replace(b"small", b"big")}, choices={0: "correction"})
    assert rows("segment__text")[2] == ("The house is big.",)


@pytest.mark.parametrize("together", [True, False])
def test_translations_find_their_lectures_by_folder(course, bring, together):
    sources = {f"week{n}/transcript.srt": srt([text]) for n, text in [(1, "One."), (2, "Two.")]}
    french = {f"week{n}/transcript.fr.srt": srt([text]) for n, text in [(1, "Un."), (2, "Deux.")]}
    for files in [sources | french] if together else [sources, french]:
        bring({"all.zip": zipped(files)})
    assert rows("segment__text", "text") == [("One.", "Un."), ("Two.", "Deux.")]


def test_a_courses_folder_leaves_out_other_languages_and_paperwork(course, bring):
    files = {"en/a.srt": LECTURE, "fr/a.srt": FRENCH, "zh/a.srt": srt(["你好。"]), "LICENSE.txt": b"Free."}
    outcome = bring({"all.zip": zipped(files)})
    assert (titles(course), len(outcome.changes), len(outcome.skipped)) == (["a"], 1, 2)


@pytest.mark.parametrize(
    "files",
    [
        {"week1.srt": srt([f"{sentence} Un mot de plus ici encore une fois." for sentence in SENTENCES])},
        {"week1_corrected.srt": LECTURE.replace(b"small", b"big")},
    ],
)
def test_a_doubtful_correction_is_offered_and_not_assumed(course, translation, bring, files):
    uploads = [Upload(*file) for file in files.items()]
    [(step, preview)] = planning.preview(Request.of(None, course), uploads)
    assert (step.label, "of its words with “week1”" in " ".join(preview.remarks)) == ("New lecture", True)
    assert bring(files, choices={0: "correction"}).changes


def test_an_import_does_only_what_its_preview_promised(course, translation, bring):
    outcome = bring({"week1.srt": LECTURE.replace(b"small", b"big")}, choices={0: "New lecture: week1"})
    assert "changed since the preview" in outcome.errors[0]


def test_skipping_one_of_two_twins_imports_the_other(course, bring):
    bring({"a.srt": LECTURE, "b.srt": LECTURE}, choices={0: "skip"})
    assert titles(course) == ["b"]


def test_a_manager_of_one_language_cannot_fill_another(course, translation, asha, bring):
    asha.memberships.update(role=Role.MANAGER, language="ur")
    assert "not a manager of this course in French" in bring({"week1.fr.srt": FRENCH}, by=asha).errors[0]
