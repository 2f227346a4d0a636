import pytest
from django.test import Client

from annotation.services import accounts, courses
from tests.samples import SENTENCES, numbered, srt


def client_of(user):
    return Client(
        headers={"Authorization": f"Bearer {accounts.create_token(user)}"}, enforce_csrf_checks=True
    )


def patch(client, unit, **body):
    return client.patch(f"/api/v1/units/{unit.pk}/", body, content_type="application/json")


def test_units_come_in_lecture_order_across_pages(course, translation, upload, asha):
    upload(srt(numbered(4)), name="week2.srt")
    courses.add_language(by=None, course=course, target="de")
    client, sources, url = client_of(asha), [], "/api/v1/units/?course=Physics&target=fr&limit=2"
    while url:
        page = client.get(url).json()
        sources, url = sources + [unit["source"] for unit in page["results"]], page["next"]
    assert sources == SENTENCES + numbered(4)


def test_the_number_of_queries_does_not_grow_with_the_page(upload, asha, django_assert_max_num_queries):
    upload(srt(numbered(50)))
    client = client_of(asha)
    with django_assert_max_num_queries(3):
        assert len(client.get("/api/v1/units/?course=Physics").json()["results"]) == 50


def test_a_patch_confirms_and_a_stale_one_gets_both_texts(unit, asha, ravi):
    saved = patch(client_of(asha), unit, text="Bonjour", version=0, state="translated")
    assert saved.json().items() >= {"text": "Bonjour", "state": "translated", "version": 1}.items()
    stale = patch(client_of(ravi), unit, text="Salut", version=0)
    assert stale.status_code == 409
    assert stale.json().items() >= {"text": "Bonjour", "your_text": "Salut", "changed_by": "asha"}.items()


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ({"text": "a"}, "version"),
        ({"txt": "a", "version": 0}, "Give `text`"),
        ({"text": "a", "version": 0, "state": "done"}, "to confirm"),
        ({"text": "a" * 20_001, "version": 0}, "20000"),
        ({"text": "a\0", "version": 0}, "Null"),
        ({"text": "", "version": 0, "state": "translated"}, "empty"),
    ],
)
def test_a_bad_patch_says_what_is_wrong(unit, asha, body, names):
    response = patch(client_of(asha), unit, **body)
    assert response.status_code == 400
    assert names in response.content.decode()


def test_an_outsider_learns_nothing(unit, outsider):
    client = client_of(outsider)
    assert client.get("/api/v1/units/").json()["results"] == []
    assert client.get("/api/v1/units/?course=Physics").status_code == 404
    assert client.get(f"/api/v1/units/{unit.pk}/").status_code == 404
    assert patch(client, unit, text="a", version=0).status_code == 404


def test_a_member_for_one_language_does_not_reach_another(unit, asha):
    asha.memberships.update(language="hi")
    assert patch(client_of(asha), unit, text="a", version=0).status_code == 404


def test_a_token_is_stored_hashed_and_dies_with_its_account(unit, asha):
    token = accounts.create_token(asha)
    assert token not in str(list(asha.tokens.values()))
    client = Client(headers={"Authorization": f"Bearer {token}"})
    assert client.get("/api/v1/units/").status_code == 200
    asha.is_active = False
    asha.save()
    assert client.get("/api/v1/units/").status_code == Client().get("/api/v1/units/").status_code == 401


def test_the_editors_saves_need_its_csrf_token_and_its_own_user(translation, unit, asha, ravi):
    client = Client(enforce_csrf_checks=True)
    client.force_login(asha)
    client.get(translation.get_absolute_url())
    token = client.cookies["csrftoken"].value

    def status(user, token):
        headers = {"X-Editor-User": str(user.pk), "X-CSRFToken": token}
        url = f"/api/v1/units/{unit.pk}/"
        return client.patch(url, {"text": "a", "version": 0}, "application/json", headers=headers).status_code

    assert [status(asha, ""), status(ravi, token), status(asha, token)] == [403, 401, 200]


def test_a_source_is_fixed_by_a_member_and_an_older_save_is_told_so(unit, asha, ravi, outsider):
    def fix(user, seen):
        body = {"source": "Good evening.", "seen": seen}
        return client_of(user).put(f"/api/v1/units/{unit.pk}/source/", body, content_type="application/json")

    assert fix(outsider, SENTENCES[0]).status_code == 404
    assert "It now reads" in fix(asha, "Something older.").json()["detail"]
    assert fix(asha, SENTENCES[0]).json().items() >= {"source": "Good evening.", "version": 1}.items()
    stale = patch(client_of(ravi), unit, text="Bonjour", version=0, state="translated")
    assert (stale.status_code, stale.json()["source_changed"]) == (409, True)
