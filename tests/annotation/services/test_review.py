import pytest

from annotation.models import Role, State, Translation, Unit
from annotation.services import corpus, corrections, editing, progress, review, round_trips
from mtengine.exports.base import EditedRow
from tests.annotation.test_api import client_of, patch
from tests.samples import srt


@pytest.fixture
def reviewer(ravi):
    ravi.memberships.update(role=Role.REVIEWER)
    return ravi


@pytest.fixture
def submitted(unit, asha, confirm):
    confirm(unit, "Bonjour", asha)
    unit.refresh_from_db()
    return unit


def pairs(language_pair):
    return [pair.target for pair in corpus.current_pairs(language_pair)]


def standing(unit):
    unit.refresh_from_db()
    return unit.text, unit.state, unit.review


def test_approving_leaves_no_mark_and_counts_in_the_progress(submitted, reviewer):
    reply = patch(client_of(reviewer), submitted, version=1, state="approved").json()
    assert (reply["state"], reply["text"], reply["review"]) == ("approved", "Bonjour", "")
    counts = progress.of(Translation.objects.all())[0]
    assert (counts.confirmed, counts.approved) == (1, 1)


def test_a_reviewers_version_replaces_the_pair_and_shows_against_the_translators(
    submitted, reviewer, admin, asha, confirm, language_pair
):
    confirm(submitted, "Bons", reviewer, State.EDITING)
    confirm(submitted, "Bonsoir", reviewer, State.APPROVED)
    assert standing(submitted) == ("Bonsoir", State.APPROVED, "changed")
    confirm(submitted, "Salut", admin, State.APPROVED)
    assert pairs(language_pair) == ["Salut"]
    assert [(each.submitted, each.text) for each in review.behind_marks(Unit.objects.all())] == [
        ("Bonjour", "Salut")
    ]
    listed = client_of(asha).get(f"/api/v1/units/{submitted.pk}/reviews/").json()["results"]
    assert [(each["reviewer"], each["text"]) for each in listed] == [("ravi", "Bonsoir"), ("admin", "Salut")]


def test_a_return_withdraws_the_pair_and_shows_until_the_next_confirmation(
    submitted, reviewer, asha, confirm, language_pair, client
):
    for _ in range(2):
        patch(client_of(reviewer), submitted, version=1, state="returned", reason="Too stiff", request_id="a")
    assert (standing(submitted), pairs(language_pair)) == (("Bonjour", State.EDITING, "returned"), [])
    assert submitted.reviews.get().reason == "Too stiff"
    confirm(submitted, "Sal", asha, State.EDITING)
    assert standing(submitted)[2] == "returned"
    confirm(submitted, "Salut", asha)
    assert (standing(submitted)[2], pairs(language_pair)) == ("revised", ["Salut"])
    client.force_login(asha)
    assert client.get(f"/units/{submitted.pk}/history/").text.count("Too stiff") == 1


@pytest.mark.parametrize("verdict", [{"state": "approved"}, {"state": "returned", "reason": "No"}])
def test_a_translators_verdict_is_refused_for_good_and_its_text_kept(submitted, asha, outsider, verdict):
    asha.memberships.create(course=submitted.translation.lecture.course, language="de", role=Role.REVIEWER)
    reply = patch(client_of(asha), submitted, version=1, text="Salut", **verdict)
    assert (reply.status_code, "Only a reviewer" in reply.text) == (400, True)
    assert standing(submitted) == ("Bonjour", State.TRANSLATED, "")
    assert submitted.revisions.latest("pk").text == "Salut"
    assert patch(client_of(outsider), submitted, version=1, **verdict).status_code == 404


@pytest.mark.parametrize(("reason", "message"), [(" ", "Give a `reason`"), ("Why?", "Nobody has translated")])
def test_a_return_needs_a_reason_and_a_translation(unit, reviewer, reason, message):
    assert message in patch(client_of(reviewer), unit, version=0, state="returned", reason=reason).text


def test_a_text_that_the_reviewer_has_not_seen_is_not_approved(submitted, reviewer, asha, confirm):
    confirm(submitted, "Salut", asha)
    assert patch(client_of(reviewer), submitted, version=1, state="approved").status_code == 409
    assert not submitted.reviews.exists()


def test_an_approval_survives_a_confirmation_but_not_a_change_by_someone_who_missed_it(
    submitted, reviewer, asha, confirm
):
    confirm(submitted, "Bonjour", reviewer, State.APPROVED)
    assert patch(client_of(asha), submitted, version=1, state="translated").json()["state"] == "approved"
    patch(client_of(asha), submitted, version=1, text="Salut", state="translated")
    assert standing(submitted) == ("Salut", State.TRANSLATED, "revised")


def test_someone_who_missed_a_return_can_type_on_but_not_confirm(submitted, reviewer, asha):
    patch(client_of(reviewer), submitted, version=1, state="returned", reason="Too stiff")
    assert patch(client_of(asha), submitted, version=1, text="Salut", state="translated").status_code == 409
    patch(client_of(asha), submitted, version=1, text="Salut")
    assert standing(submitted) == ("Salut", State.EDITING, "returned")


@pytest.mark.parametrize(
    ("version", "expected"),
    [(2, ("Salut", State.TRANSLATED, "revised")), (1, ("Bonjour", State.APPROVED, ""))],
)
def test_a_returning_file_never_gets_its_text_approved_and_loses_nothing(
    submitted, reviewer, asha, confirm, course, version, expected
):
    confirm(submitted, "Bonjour", reviewer, State.APPROVED)
    row = EditedRow(round_trips.key(submitted.pk, version, "Bonjour"), submitted.segment.text, "Salut", True)
    round_trips.take_in(by=asha, course=course, name="a.xlf", rows=[row])
    assert standing(submitted) == expected
    assert {each.text for each in submitted.revisions.all()} == {"Bonjour", "Salut"}


def test_neither_a_bulk_change_nor_a_new_source_keeps_an_approval(submitted, reviewer, asha, confirm):
    confirm(submitted, "Bonjour", reviewer, State.APPROVED)
    submitted.refresh_from_db()
    revision = submitted.revisions.model(unit=submitted, text="Salut", state=submitted.state)
    editing.apply_all(submitted.translation_id, [revision], asha)
    assert standing(submitted)[1] == State.TRANSLATED
    confirm(submitted, "Salut", reviewer, State.APPROVED)
    corrections.fix_segment(by=asha, unit_id=submitted.pk, text="Good evening.", seen=submitted.segment.text)
    assert standing(submitted)[:2] == ("Salut", State.TO_CHECK)


def test_joining_two_sentences_is_not_shown_as_the_reviewers_change(upload, bring, reviewer, asha, confirm):
    rest = ["The house is small.", "We meet again on Monday."]
    translation = upload(srt(["We start with the gradient.", "It points up the hill.", *rest]))
    for unit, text in zip(translation.units.order_by("position"), ["Un.", "Deux."], strict=False):
        confirm(unit, text, asha)
    bring({"week1.srt": srt(["We start with the gradient, and it points up the hill.", *rest])})
    joined = translation.units.get(position=0)
    confirm(joined, "Un. Deux.", reviewer, State.APPROVED)
    assert standing(joined) == ("Un. Deux.", State.APPROVED, "")
