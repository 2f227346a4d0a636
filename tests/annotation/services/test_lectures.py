import pytest
from django.core.exceptions import PermissionDenied

from annotation.models import Job, Role
from annotation.services import courses, exports, lectures
from annotation.services.lectures import Upload
from mtengine import formats
from mtengine.errors import InputError
from tests.samples import LECTURE, SENTENCES, srt


def test_cues_become_sentences_that_remember_their_times(translation):
    rows = translation.units.order_by("position").values_list(
        "segment__text", "segment__start_ms", "segment__end_ms"
    )
    assert list(rows) == [
        (SENTENCES[0], 1000, 5000),
        (SENTENCES[1], 6000, 9000),
        (SENTENCES[2], 10000, 12000),
    ]
    assert bytes(translation.transcript.content) == LECTURE


def test_a_bad_file_is_named_and_does_not_stop_the_others(course):
    uploads = [Upload("notes.srt", b"Just notes"), Upload("week1.srt", LECTURE)]
    outcome = lectures.import_files(by=None, course=course, uploads=uploads)
    assert [lecture.title for lecture in course.lectures.all()] == ["week1"]
    assert outcome.errors[0].startswith("notes.srt: ")


def test_the_same_file_twice_is_one_lecture_but_another_of_that_name_is_kept(course):
    uploads = [Upload("a.srt", LECTURE), Upload("a.srt", LECTURE), Upload("A.srt", srt(["Hello."]))]
    outcome = lectures.import_files(by=None, course=course, uploads=uploads)
    assert [lecture.title for lecture in outcome.added] == ["a", "A (2)"]
    assert outcome.repeated == outcome.added[:1]


def test_lectures_that_arrive_together_share_one_prefill(upload):
    assert upload(name="a.srt").prefill == upload(name="b.srt").prefill == Job.objects.get()


def test_a_new_language_covers_the_lectures_already_there(course, translation):
    courses.add_language(by=None, course=course, target="hi")
    hindi = translation.lecture.translations.get(language_pair__target="hi")
    assert (hindi.units.count(), hindi.prefill.state) == (3, "queued")


def test_only_a_manager_uploads(course, asha):
    with pytest.raises(PermissionDenied):
        lectures.import_files(by=asha, course=course, uploads=[Upload("a.srt", LECTURE)])
    asha.memberships.update(role=Role.MANAGER)
    assert lectures.import_files(by=asha, course=course, uploads=[Upload("a.srt", LECTURE)]).added


def test_week_2_comes_before_week_10():
    assert sorted(["Week10", "week2", "1"], key=lectures.natural_order) == ["1", "week2", "Week10"]


def exported(translation, **options):
    file = exports.subtitles(translation=translation, **{"format_id": "srt", "with_drafts": False, **options})
    return file, [(cue.start_ms, cue.end_ms, cue.text) for cue in formats.read(file.content, file.name).cues]


def test_an_export_is_on_the_sources_timing_and_never_passes_off_a_draft(translation, unit, confirm):
    translation.units.update(draft="Un brouillon.")
    confirm(unit, "Bonjour et bienvenue, dans ce cours.")
    file, cues = exported(translation)
    assert cues == [(1000, 3000, "Bonjour et bienvenue,"), (3000, 5000, "dans ce cours.")]
    assert (file.name, file.unconfirmed, file.left_out) == ("week1.fr.srt", 2, 2)
    assert exported(translation, with_drafts=True, format_id="vtt")[1][2] == (6000, 9000, "Un brouillon.")


def test_an_export_with_nothing_in_it_is_refused(translation):
    with pytest.raises(InputError, match="no confirmed segments"):
        exported(translation)


def test_a_title_cannot_lead_an_export_out_of_its_folder(translation, unit, confirm):
    confirm(unit, "Bonjour")
    translation.lecture.title = "../a: b"
    assert exported(translation)[0].name == ".._a_ b.fr.srt"


def test_a_language_can_be_removed_until_someone_has_typed_in_it(course, translation, unit, confirm):
    courses.add_language(by=None, course=course, target="fr-FR")
    confirm(unit, "Bonjour")
    with pytest.raises(InputError, match="people have worked on it"):
        courses.remove_language(by=None, course=course, target="fr")
    courses.remove_language(by=None, course=course, target="fr-FR")
    assert list(translation.lecture.translations.all()) == [translation]
    assert course.language_pairs.get().target == "fr"
