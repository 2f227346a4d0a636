import pytest

from annotation.memory import repeats
from annotation.models import Pair, Revision, State
from annotation.services import courses, editing, exports
from tests.samples import numbered, srt

SAME = "Let us look at the code."


@pytest.fixture
def units(upload):
    return list(upload(srt([SAME, SAME, "Something else.", SAME, SAME])).units.order_by("position"))


@pytest.fixture
def spread(confirm, admin):
    def confirm_and_spread(unit, text):
        confirm(unit, text)
        return repeats.spread(by=admin, unit_id=unit.pk)

    return confirm_and_spread


@pytest.fixture
def arrive(upload, django_capture_on_commit_callbacks):
    def add(sentences, **options):
        with django_capture_on_commit_callbacks(execute=True):
            return upload(srt(sentences), name="new.srt", **options)

    return add


def texts(translation):
    return list(translation.units.order_by("position").values_list("text", flat=True))


def test_repeats_are_filled_but_never_over_someones_text(units, confirm, api, asha):
    translation = units[0].translation
    confirm(units[3], "", state=State.EDITING)
    from_file = Revision(unit=units[4], kind=Revision.Kind.FILE, text="Du fichier.", state=State.TO_CHECK)
    editing.apply_all(translation.pk, [from_file], None)
    confirm(units[0], "Voyons\nle code.")
    [filled] = api(asha).post(f"/api/v1/units/{units[0].pk}/repeats/").json()["results"]
    assert texts(translation) == ["Voyons\nle code.", "Voyons le code.", "", "", "Du fichier."]
    assert (filled["id"], filled["state"]) == (units[1].pk, "to-check")
    assert "same sentence elsewhere in this lecture" in filled["reason_to_check"]


def test_a_correction_reaches_only_the_repeats_that_nobody_has_touched(units, spread, confirm):
    spread(units[0], "Un.")
    confirm(units[1], "Un.")
    confirm(units[3], "Le mien", state=State.EDITING)
    assert spread(units[0], "Deux.") == [units[4]]
    assert texts(units[0].translation) == ["Deux.", "Un.", "", "Le mien", "Deux."]
    assert spread(units[0], "Deux.") == []


def test_unconfirmed_text_does_not_spread_and_an_outsider_spreads_nothing(
    units, confirm, api, asha, outsider
):
    address = f"/api/v1/units/{units[0].pk}/repeats/"
    confirm(units[0], "Voy", state=State.EDITING)
    assert api(asha).post(address).json() == {"results": []}
    confirm(units[0], "Voyons.")
    assert api(outsider).post(address).status_code == 404


def test_a_filled_text_is_no_pair_and_no_export_until_a_person_confirms_it(units, spread, confirm):
    def exported():
        file = exports.lecture(translation=units[0].translation, format_id="srt", with_drafts=False)
        return file.content.count(b"Voyons.")

    spread(units[0], "Voyons.")
    assert (Pair.objects.count(), exported()) == (1, 1)
    confirm(units[1], "Voyons.")
    assert (Pair.objects.count(), exported()) == (2, 2)


def test_someone_typing_while_their_segment_is_filled_meets_no_conflict(units, spread, asha, ravi):
    spread(units[0], "Un.")
    spread(units[0], "Deux.")
    unit, revision = editing.save(author=asha, unit_id=units[1].pk, edit=editing.Edit(0, "Le mien"))
    assert (revision.is_stale, unit.text, unit.reason_to_check) == (False, "Le mien", "")
    assert editing.save(author=ravi, unit_id=units[1].pk, edit=editing.Edit(0, "Autre"))[1].is_stale


def test_a_text_that_was_never_seen_is_not_confirmed(units, spread, asha):
    spread(units[0], "Un.")
    edit = editing.Edit(0, state=State.TRANSLATED)
    assert editing.save(author=asha, unit_id=units[1].pk, edit=edit)[1].is_stale


def test_a_new_lecture_takes_exact_matches_and_prefers_confirmed_ones(
    units, confirm, remember, arrive, client, asha
):
    confirm(units[0], "Confirmé.")
    remember((SAME, "Importé."), ("The house is small.", "Petite."))
    translation = arrive([SAME, "The house is small.", "The house is SMALL.", "The horse is small."])
    assert texts(translation) == ["Confirmé.", "Petite.", "", ""]
    assert Pair.objects.count() == 3
    client.force_login(asha)
    assert client.get(translation.get_absolute_url()).text.count("from an exact match in the memory") == 2


def test_a_private_course_takes_nothing_from_the_shared_pool(remember, arrive, admin):
    private = courses.create(by=admin, name="Secret", source="en", targets=["fr"], private=True)
    remember((SAME, "Importé."))
    remember(("Something else.", "Privé."), pool=private.pool)
    assert texts(arrive([SAME, "Something else."], course=private)) == ["", "Privé."]


def test_a_language_that_was_only_filled_can_still_be_removed(remember, arrive, course, admin):
    remember((SAME, "Importé."))
    assert texts(arrive([SAME])) == ["Importé."]
    courses.add_language(by=admin, course=course, target="de")
    courses.remove_language(by=admin, course=course, target="fr")
    assert course.language_pairs.get().target == "de"


def test_looking_for_repeats_takes_two_queries(upload, confirm, admin, django_assert_num_queries):
    unit = upload(srt(numbered(200))).units.get(position=0)
    confirm(unit, "Un.")
    with django_assert_num_queries(2):
        assert repeats.spread(by=admin, unit_id=unit.pk) == []
