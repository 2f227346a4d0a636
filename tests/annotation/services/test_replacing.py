from unicodedata import normalize

import pytest

from annotation.models import Pair, Role, State
from annotation.services import corpus, courses, replacing
from tests.annotation.services.test_cutting import column, sign_in
from tests.samples import numbered, srt

WORDS = {"find": "jeton", "replacement": "token"}


@pytest.fixture
def translation(upload, confirm):
    translation = upload()
    translation.units.update(draft="Un jeton brouillon.")
    confirm(translation.units.get(position=0), "Jeton après jeton.")
    confirm(translation.units.get(position=1), "Des jetons.", state=State.EDITING)
    return translation


@pytest.fixture
def page(client, asha, translation):
    class Page:
        path = f"/api/v1/translations/{translation.pk}/"

        def find(self, **query):
            return client.get(f"{self.path}find/", WORDS | query).json()

        def post(self, address="", **body):
            return client.post(f"{self.path}replacements/{address}", body, "application/json")

        def replace(self, found, **query):
            units = [{**each, "starts": [hit["start"] for hit in each["hits"]]} for each in found["units"]]
            return self.post(**WORDS | query, units=units).json()

        def undo(self):
            latest = client.get(f"{self.path}replacements/").json()["latest"]
            return self.post(f"{latest['id']}/undo/").json()

    sign_in(client, asha)
    return Page()


def work(translation):
    return list(zip(column(translation, "text"), column(translation, "state"), strict=True))


def test_a_replacement_keeps_confirmations_and_confirms_no_draft(page, translation, asha):
    found = page.find()
    assert found["units"][0]["hits"][1] == {
        "start": 12, "before": "Jeton après ", "found": "jeton", "new": "token", "after": "."
    }  # fmt: skip
    assert page.replace(found)["changed"] == asha.revisions.count() == 3
    assert work(translation) == [
        ("Token après token.", State.TRANSLATED),
        ("Des tokens.", State.EDITING),
        ("Un token brouillon.", State.EDITING),
    ]
    pair = corpus.current_pairs(translation.language_pair).get()
    assert (pair.target, pair.draft) == ("Token après token.", "Un jeton brouillon.")


def test_only_ticked_hits_that_are_still_as_previewed_change(page, translation, confirm):
    found = page.find()
    del found["units"][0]["hits"][0]
    confirm(translation.units.get(position=1), "Des jetons.")
    translation.units.filter(position=2).update(draft="Un jeton plus récent.")
    assert page.replace(found)["skipped"] == 2
    assert column(translation, "text") == ["Jeton après token.", "Des jetons.", ""]


@pytest.mark.parametrize(
    ("role", "state"), [(Role.TRANSLATOR, State.TRANSLATED), (Role.REVIEWER, State.APPROVED)]
)
def test_only_a_reviewers_replacement_stays_approved(page, translation, asha, confirm, role, state):
    confirm(translation.units.get(position=0), "Un jeton.", state=State.APPROVED)
    asha.memberships.update(role=role)
    page.replace(page.find())
    assert work(translation)[0] == ("Un token.", state)
    assert column(translation, "review")[0] == ("changed" if role == Role.REVIEWER else "revised")
    page.undo()
    assert work(translation)[0] == ("Un jeton.", State.APPROVED)
    assert column(translation, "review")[0] == ""


def test_undo_takes_all_back_but_what_was_edited_since(page, translation, confirm):
    before = work(translation)
    first = page.replace(page.find())
    again = {"find": "token", "replacement": "mot"}
    page.replace(page.find(**again), **again)
    assert page.undo() == {"changed": 3, "skipped": 0}
    confirm(translation.units.get(position=1), "Mes tokens.")
    assert page.undo() == {"changed": 2, "skipped": 1}
    assert work(translation) == [before[0], ("Mes tokens.", State.TRANSLATED), before[2]]
    assert Pair.objects.order_by("pk").first().target == "Jeton après jeton."
    assert "already been undone" in page.post(f"{first['id']}/undo/").json()["detail"]


def test_a_course_wide_replacement_stays_in_its_course_and_language(page, course, upload, admin):
    second = upload(srt(numbered(2)), "week2.srt")
    courses.add_language(by=None, course=course, target="hi")
    elsewhere = upload(course=courses.create(by=admin, name="Other", source="en", targets=["fr"]))
    others = [second.lecture.translations.last(), elsewhere]
    for each in (second, *others):
        each.units.update(draft="Un jeton.")
    found = page.find(scope="course")
    assert (len(page.find()["units"]), len(found["units"])) == (3, 5)
    found["units"] += [found["units"][-1] | {"id": each.units.first().pk} for each in others]
    assert page.replace(found)["changed"] == 5
    assert {text for each in others for text in column(each, "text")} == {""}


def test_outsiders_find_nothing_and_only_its_author_undoes_a_replacement(page, client, ravi, outsider):
    made = page.replace(page.find())
    sign_in(client, ravi)
    assert page.post(f"{made['id']}/undo/").status_code == 404
    sign_in(client, outsider)
    assert page.find() == {"detail": "Not found."}


def test_the_source_can_be_searched_and_accents_match_however_encoded(page):
    assert [each["hits"][0]["found"] for each in page.find(find="HOUSE", side="source")["units"]] == ["house"]
    assert len(page.find(find=normalize("NFD", "après"))["units"]) == 1


def test_a_replacement_never_empties_a_segment(page, translation):
    words = {"find": "Des jetons.", "replacement": ""}
    assert page.replace(page.find(**words), **words)["skipped"] == 1
    assert column(translation, "text")[1] == "Des jetons."


def test_past_the_limit_the_preview_stops_and_a_replacement_is_refused(page, monkeypatch):
    everything = page.find()
    monkeypatch.setattr(replacing, "MAX_HITS", 3)
    found = page.find()
    assert (len(found["units"]), found["more"], everything["more"]) == (2, True, False)
    assert page.replace(everything) == {"detail": "At most 3 hits can be replaced at once."}


@pytest.mark.parametrize("units", [[], "all", [{"id": 1}], [{"id": 10**30, "seen": "", "starts": []}]])
def test_a_malformed_list_of_units_is_refused(page, units):
    assert "each with `id`" in page.post(**WORDS, units=units).json()["units"][0]
