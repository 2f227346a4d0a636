import pytest

from annotation.models import Job
from annotation.services import courses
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


def test_lectures_that_arrive_together_share_one_prefill(upload):
    assert upload(name="a.srt").prefill == upload(srt(["Hello."]), name="b.srt").prefill == Job.objects.get()


def test_a_new_language_covers_the_lectures_already_there(course, translation):
    courses.add_language(by=None, course=course, target="hi")
    hindi = translation.lecture.translations.get(language_pair__target="hi")
    assert (hindi.units.count(), hindi.prefill.state) == (3, "queued")


def test_a_language_can_be_removed_until_someone_has_typed_in_it(course, translation, unit, confirm):
    courses.add_language(by=None, course=course, target="fr-FR")
    confirm(unit, "Bonjour")
    with pytest.raises(InputError, match="people have worked on it"):
        courses.remove_language(by=None, course=course, target="fr")
    courses.remove_language(by=None, course=course, target="fr-FR")
    assert list(translation.lecture.translations.all()) == [translation]
    assert course.language_pairs.get().target == "fr"
