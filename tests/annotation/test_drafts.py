"""Glossaries in stored drafts, and other drafts on demand."""

import pytest
from rest_framework.test import APIClient

from annotation.models import Job, State
from annotation.services import courses, drafting, engines, glossary, other_drafts
from mtengine.backends.engine import Draft, Drafted, Engine, Priority
from mtengine.errors import EngineDownError
from mtengine.glossary import Kind, Term

HOUSE = Term("house", "logement", Kind.PREFERRED)


class Listing(Engine):
    """Drafts each text as its glossary's targets."""

    def __init__(self, before=lambda: None):
        self.before, self.requests = before, []

    def stream(self, request):
        self.requests.append(request)
        self.before()
        for index, place in enumerate(request.glossary_of or [0]):
            text = " ".join(["Avec", *(term.target for term in request.glossaries[place])])
            yield Drafted({index: Draft(text, "", 42, ((0, 4), (5, 8)))})


def add(course, term):
    glossary.add(by=None, course=course, language="fr", term=term)
    drafting.glossary_changed(course.pk, "fr", [term.source])


def drafts(translation):
    return list(translation.units.order_by("position").values_list("draft", flat=True))


@pytest.fixture
def ask(asha, translation, monkeypatch):
    client = APIClient()

    def post(engine, user=asha, **body):
        monkeypatch.setattr(engines, "over_http", lambda: engine)
        client.force_authenticate(user)
        unit = translation.units.get(position=2)
        return client.post(f"/api/v1/units/{unit.pk}/drafts/", body, format="json")

    return post


def test_one_job_drafts_two_courses_each_with_its_own_glossary(course, upload, base, run_jobs):
    glossary.add(by=None, course=course, language="fr", term=HOUSE)
    ours, theirs = upload(), upload(course=courses.create(by=None, name="Art", source="en", targets=["fr"]))
    assert ours.prefill == theirs.prefill
    run_jobs()
    assert (drafts(ours)[2], drafts(theirs)[2]) == ("Le logement est petit.", "La maison est petite.")


def test_confidence_and_unsure_words_are_stored(translation, base, run_jobs):
    run_jobs(Listing())
    assert set(translation.units.values_list("confidence", "unsure")) == {(42, "0-4 5-8")}


def test_a_new_term_redrafts_only_the_courses_untouched_units_that_hold_it(
    course, translation, upload, base, run_jobs, confirm
):
    other = upload(course=courses.create(by=None, name="Art", source="en", targets=["fr"]))
    run_jobs(Listing())
    confirm(translation.units.get(position=0), "Bonjour", state=State.EDITING)
    add(course, HOUSE)
    add(course, Term("morning", "matinée", Kind.PREFERRED))
    assert Job.objects.filter(state=Job.State.QUEUED).count() == 1
    run_jobs(Listing())
    assert [draft != "Avec" for draft in drafts(translation) + drafts(other)] == [False, False, True] + [
        False
    ] * 3


@pytest.mark.parametrize("is_redraft", [False, True])
def test_drafts_made_with_a_glossary_that_has_since_changed_are_made_again(
    course, translation, base, run_jobs, is_redraft
):
    if is_redraft:
        run_jobs(Listing())
        drafting.glossary_changed(course.pk, "fr", ["house"])
    late = [HOUSE]
    run_jobs(Listing(lambda: late and glossary.add(by=None, course=course, language="fr", term=late.pop())))
    assert drafts(translation)[2] == "Avec logement"


def test_other_drafts_obey_the_glossary_and_show_how_they_differ(course, base, engine, ask):
    add(course, HOUSE)
    others = ask(engine, text="La maison est petite.").json()["drafts"]
    assert others[0]["text"] == "Le logement est petit."
    assert ["added", "Le logement"] in others[0]["difference"]
    assert len({each["text"] for each in others if "logement" in each["text"]}) == len(others) > 1


def test_the_text_on_show_is_not_offered_and_a_person_goes_first(base, ask):
    assert ask(engine := Listing(), text="avec.").json()["drafts"] == []
    assert engine.requests[0].priority == Priority.WAITING


def test_an_engine_that_is_down_is_named_without_its_address(base, ask):
    def fail():
        raise EngineDownError("The engine at http://127.0.0.1:8001 is not running.")

    reply = ask(Listing(fail))
    assert (reply.status_code, reply.json()["detail"]) == (
        503,
        "The translation engine is not answering, so there are no other drafts for now.",
    )


def test_other_drafts_need_a_member_and_a_model(ask, outsider):
    assert ask(Listing(), outsider).status_code == 404
    assert "no model yet" in ask(Listing()).json()["detail"]


def test_a_long_segment_is_refused_before_the_engine_is_asked(base, ask, monkeypatch):
    monkeypatch.setattr(other_drafts, "MAX_SOURCE_LENGTH", 10)
    assert "up to 10 characters" in ask(engine := Listing()).json()["detail"]
    assert engine.requests == []
