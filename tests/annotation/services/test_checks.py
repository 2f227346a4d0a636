import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.models import Pair, State, SubtitleLimits, Unit
from annotation.services import accounts, checks, courses, exports, strips
from mtengine import formats
from mtengine.recueing import Limits
from tests.data import DATA, HF_COURSE, needs_data
from tests.samples import NPTEL, numbered, srt

GREETING = "Bonjour à tous et bienvenue, dans ce cours."


@pytest.fixture
def call(client, asha):
    def request(method, path, user=asha, **body):
        headers = {"Authorization": f"Bearer {accounts.create_token(user)}"}
        return getattr(client, method)(f"/api/v1/{path}/", body or None, "application/json", headers=headers)

    return request


@pytest.fixture
def messages(asha):
    def standing(unit, text=None):
        alerts = checks.of_unit(by=asha, unit_id=unit.pk, text=text).alerts
        return [alert.message for alert in alerts if not alert.is_dismissed]

    return standing


def test_one_request_gives_the_warnings_and_the_cues_of_unsaved_text(call, unit):
    reply = call("post", f"units/{unit.pk}/checks", text="Bonjour et et\n\nbienvenue.").json()
    [warning] = reply["warnings"]
    assert (warning["message"], warning["in_target"]) == ("“et” is repeated.", [[8, 13]])
    assert [(cue["start_ms"], cue["end_ms"], cue["lengths"], cue["speed"]) for cue in reply["cues"]] == [
        (1000, 3000, [13], 7),
        (3000, 5000, [10], 5),
    ]
    assert reply["words"][2:] == [["et", " ", "\n\n", True], ["bienvenue.", "", "", False]]
    assert Unit.objects.get(pk=unit.pk).text == ""


def test_a_dismissal_holds_for_everyone_until_the_complaint_changes(call, messages, upload, confirm, ravi):
    unit = upload(srt(["Take 42 steps."])).units.get()
    confirm(unit, "Faites 24 pas.")
    [warning] = call("get", f"units/{unit.pk}/checks").json()["warnings"]
    filtered = f"translations/{unit.translation_id}/warnings"
    assert call("get", filtered).json() == {"units": [unit.pk]}
    for _ in range(2):
        assert call("post", f"units/{unit.pk}/dismissals", ravi, key=warning["key"]).status_code == 204
    assert (
        messages(unit) == messages(unit, "Faites donc 24 pas.") == call("get", filtered).json()["units"] == []
    )
    assert messages(unit, "Faites 25 pas.") == ["The source has 42, but the translation has 25."]
    call("delete", f"units/{unit.pk}/dismissals")
    assert messages(unit) == ["The source has 42, but the translation has 24."]


def test_bad_requests_are_told_why(call, unit):
    assert "no such warning" in call("post", f"units/{unit.pk}/dismissals", key="0").json()["detail"]
    assert "20000" in call("post", f"units/{unit.pk}/checks", text="a" * 20_001).json()["text"][0]


def test_nothing_is_shown_to_a_non_member(call, unit, outsider):
    lecture = f"translations/{unit.translation_id}"
    for path in (f"units/{unit.pk}/checks", f"{lecture}/warnings", f"{lecture}/too-fast", f"{lecture}/cues"):
        assert call("get", path, outsider).status_code == 404
    for method in ("post", "delete"):
        assert call(method, f"units/{unit.pk}/dismissals", outsider, key="0").status_code == 404


def test_two_ways_counts_confirmed_text_of_the_same_course_only(messages, upload, confirm, admin, asha):
    other_course = courses.create(by=admin, name="Other", source="en", targets=["fr"])
    here = upload(srt(["Thank you."]), "a.srt").units.get()
    there = upload(srt(["Thank you.", "Bye."]), "b.srt").units.get(position=0)
    confirm(upload(srt(["Thank you."]), course=other_course).units.get(), "Mille mercis.")
    confirm(here, "Merci.")
    confirm(there, "Merci bien.", state=State.EDITING)
    assert messages(here) == messages(here, "Je vous remercie.") == []
    confirm(there, "Merci bien.")
    assert messages(here) == ["Elsewhere in this course it is “Merci bien.”"]
    assert checks.warned_units(by=asha, translation_id=here.translation_id) == [here.pk]


def test_the_glossary_of_the_course_is_checked(messages, course, unit):
    course.termbases.create(language="fr", stamp="1").terms.create(source="course", target="formation")
    assert messages(unit, GREETING) == ["The glossary has “formation” for “course”."]


def test_reading_speed_follows_the_languages_limit_and_has_a_filter_of_its_own(messages, unit, confirm, asha):
    confirm(unit, GREETING)
    assert messages(unit) == []
    limits = SubtitleLimits.of("fr")
    limits.characters_a_second = 5
    limits.save()
    assert "over 5" in messages(unit)[0]
    assert checks.warned_units(by=asha, translation_id=unit.translation_id) == []
    assert checks.hurried_units(by=asha, translation_id=unit.translation_id) == [unit.pk]


def test_queries_do_not_grow_with_the_lecture(upload, asha):
    def queries(count):
        translation = upload(srt(numbered(count)), f"{count}.srt")
        translation.units.update(draft="Un exercice.")
        unit_id = translation.units.get(position=2).pk
        checks.of_unit(by=asha, unit_id=unit_id)
        with CaptureQueriesContext(connection) as made:
            checks.of_unit(by=asha, unit_id=unit_id)
            assert len(checks.warned_units(by=asha, translation_id=translation.pk)) == count
            assert len(strips.of_lecture(by=asha, translation_id=translation.pk)) == count
        return len(made)

    assert queries(5) == queries(200)


def test_a_lecture_without_times_has_warnings_but_no_cues(call, upload):
    unit = upload(b"Take 42 steps.\n", "notes.txt").units.get()
    reply = call("post", f"units/{unit.pk}/checks", text="Faites des pas.").json()
    assert (len(reply["warnings"]), reply["cues"]) == (1, [])
    assert call("get", f"translations/{unit.translation_id}/cues").json() == []


def test_a_shared_cue_tells_the_speaker_mark_and_the_neighbour_from_the_sentence(upload, confirm):
    first, second = upload(srt(["- Hello there. How are you?"])).units.order_by("position")
    confirm(second, "Ça va ?")
    strip = strips.of_unit(first, "Bonjour.", Limits())
    assert [cue.text for cue in strip.cues] == ["- Bonjour. Ça va ?"]
    assert (strip.around, [word.text for word in strip.words]) == ([("- ", " Ça va ?")], ["Bonjour."])


def test_breaks_stay_out_of_training_pairs(unit, confirm):
    confirm(unit, "Bonjour,\net bienvenue\n\ndans ce cours.")
    assert Pair.objects.get().target == "Bonjour, et bienvenue dans ce cours."


def assert_strips_match_the_export(translation, admin):
    units = list(translation.units.select_related("segment").order_by("position"))
    for unit in units:
        unit.draft = unit.segment.text if unit.position % 7 == 0 else unit.segment.text.replace("e", "ée")
    Unit.objects.bulk_update(units, ["draft"])
    file = exports.lecture(translation=translation, format_id="srt", with_drafts=True)
    whole = strips.of_lecture(by=admin, translation_id=translation.pk)
    assert [(cue.text, cue.end_ms) for cue, _ in whole] == [
        (cue.text, cue.end_ms) for cue in formats.read(file.content, file.name).cues
    ]
    for unit in units:
        strip = strips.of_unit(unit, unit.draft, Limits())
        assert strip.cues == [cue for cue, owners in whole if unit.pk in owners]
        assert "".join(word.text + word.space for word in strip.words) == unit.draft


def test_the_strips_of_a_document_are_its_exported_cues(upload, admin):
    assert_strips_match_the_export(upload(NPTEL, "lecture.txt"), admin)


@needs_data
@pytest.mark.parametrize(
    "path", [HF_COURSE / "en/24-the-trainer-api.srt", DATA / "lectures/nyu-dl/en/week01-practicum01.sbv"]
)
def test_the_strips_of_a_real_lecture_are_its_exported_cues(upload, admin, path):
    assert_strips_match_the_export(upload(path.read_bytes(), path.name), admin)
