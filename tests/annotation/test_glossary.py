from zlib import adler32

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.models import Course, GlossaryTerm, Job, Role
from annotation.services import accounts, courses, glossary
from annotation.services.glossary import files, proposals, terms
from mtengine.errors import InputError
from mtengine.glossary import Kind, Term
from tests.samples import SENTENCES, numbered, srt

HOUSE = Term("house", "maison", Kind.PREFERRED)
HOME = Term("house", "foyer", Kind.PREFERRED)


@pytest.fixture
def place(course):
    return {"course": course, "language": "fr"}


@pytest.fixture
def page(client, course, asha):
    client.force_login(asha)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {accounts.create_token(asha)}"
    return reverse("glossary", args=[course.pk, "fr"])


def stored(course):
    return list(glossary.of(course.pk, "fr").terms)


def test_the_glossary_is_current_after_each_change_for_one_query(
    course, place, asha, django_assert_num_queries
):
    assert stored(course) == []
    added = glossary.add(by=asha, **place, term=HOUSE)
    first = glossary.of(course.pk, "fr")
    with django_assert_num_queries(1):
        assert glossary.of(course.pk, "fr") is first
    glossary.change(by=asha, **place, term_id=added.pk, term=HOME)
    assert stored(course) == [HOME]
    glossary.delete(by=asha, **place, term_id=added.pk)
    assert stored(course) == []


def test_a_change_asks_for_new_drafts_of_the_old_term_and_the_new(translation, base, place):
    added = glossary.add(by=None, **place, term=HOUSE)
    Job.objects.filter(kind=Job.Kind.REFRESH).delete()
    glossary.change(by=None, **place, term_id=added.pk, term=Term("course", "cours", Kind.PREFERRED))
    assert Job.objects.get(kind=Job.Kind.REFRESH).options["terms"] == ["course", "house"]


def test_only_a_reviewer_overrules_other_people(course, place, asha, ravi):
    house, home = (glossary.add(by=by, **place, term=term) for by, term in ((asha, HOUSE), (ravi, HOME)))
    steps = [
        lambda: glossary.put_first(by=ravi, **place, term_id=home.pk),
        lambda: files.import_file(by=ravi, **place, name="a.csv", content=b"en,fr\nhouse,foyer"),
        lambda: glossary.change(by=ravi, **place, term_id=house.pk, term=HOUSE),
    ]
    for step in steps:
        with pytest.raises(PermissionDenied):
            step()
    ravi.memberships.update(role=Role.REVIEWER)
    for step in steps:
        step()
    assert stored(course) == [HOME, HOUSE]


def test_a_glossary_is_hidden_from_other_languages_and_courses(
    client, page, course, place, asha, translation
):
    added = glossary.add(by=asha, **place, term=HOUSE)
    other = courses.create(by=None, name="Maths", source="en", targets=["fr"])
    assert stored(other) == []
    with pytest.raises(GlossaryTerm.DoesNotExist):
        glossary.delete(by=None, course=other, language="fr", term_id=added.pk)
    asha.memberships.update(language="de")
    for url in (
        page,
        f"{page}file/",
        f"{page}proposals/",
        f"/api/v1{page}",
        f"/api/v1/translations/{translation.pk}/terms/",
    ):
        assert client.get(url).status_code == 404, url
    with pytest.raises(Course.DoesNotExist):
        glossary.add(by=asha, **place, term=HOME)


@pytest.mark.parametrize(
    ("term", "message"),
    [
        (Term(" House ", "MAISON", Kind.FORBIDDEN), "already has “maison” for “house”"),
        (Term("", "maison", Kind.PREFERRED), "Give the term"),
        (Term("house", " ? ", Kind.PREFERRED), "Give the translation"),
        (Term("a" * 201, "", Kind.KEEP), "at most 200 characters"),
        (Term("a", "b", Kind.PREFERRED, "c" * 1001), "at most 1000 characters"),
    ],
)
def test_a_term_that_cannot_be_used_is_refused_with_the_reason(course, place, term, message):
    glossary.add(by=None, **place, term=HOUSE)
    with pytest.raises(InputError, match=message):
        glossary.add(by=None, **place, term=term)
    assert stored(course) == [HOUSE]


def test_importing_twice_adds_nothing_and_says_what_was_left_out(course, place):
    glossary.add(by=None, **place, term=Term("library", "librairie", Kind.FORBIDDEN))
    content = b"en,fr\nhouse,maison\nHouse,Maison\nloss,\nlibrary,librairie\n"
    first, second = (files.import_file(by=None, **place, name="a.csv", content=content) for _ in range(2))
    assert (first.added, first.known, second.added, second.known) == (1, 1, 0, 2)
    assert [line[:13] for line in first.skipped] == ["a.csv, line 4", "a.csv, line 5"]
    assert stored(course)[1:] == [HOUSE]


def test_an_import_that_would_overfill_the_glossary_adds_nothing(course, place, monkeypatch):
    monkeypatch.setattr(terms, "MAX_TERMS", 1)
    with pytest.raises(InputError, match="at most 1 terms"):
        files.import_file(by=None, **place, name="a.csv", content=b"en,fr\na,b\nc,d")
    assert stored(course) == []


def test_the_api_adds_lists_changes_and_deletes(client, page):
    url = f"/api/v1{page}"
    added = client.post(url, {"source": "PyTorch", "kind": "keep"}, content_type="application/json").json()
    assert client.get(url, {"q": "torch"}).json()["results"] == [{**added, "target": "PyTorch"}]
    one = f"{url}{added['id']}/"
    assert (
        client.put(one, {**added, "note": "A name"}, content_type="application/json").json()["note"]
        == "A name"
    )
    assert client.put(one, {"kind": "odd"}, content_type="application/json").status_code == 400
    assert (client.delete(one).status_code, client.delete(one).status_code) == (204, 404)


def test_the_editor_gets_a_lectures_terms_at_once_and_again_only_after_a_change(
    client, page, place, upload, django_assert_max_num_queries
):
    translation = upload(srt([SENTENCES[2], *numbered(50)]))
    glossary.add(by=None, **place, term=HOUSE)
    url = f"/api/v1/translations/{translation.pk}/terms/"
    with django_assert_max_num_queries(7):
        reply = client.get(url).json()
    assert reply["units"][str(translation.units.get(position=0).pk)] == [
        adler32(SENTENCES[2].encode()),
        [4, 9, 0],
    ]
    assert client.get(url, {"stamp": reply["stamp"]}).status_code == 204
    glossary.add(by=None, **place, term=HOME)
    again = client.get(url, {"stamp": reply["stamp"]}).json()
    assert [term["target"] for term in again["terms"]] == ["maison", "foyer"]


def test_the_page_adds_searches_edits_and_deletes_and_keeps_a_refused_text(client, page, course):
    client.post(page, {"source": "network", "target": "réseau", "note": "<script>"})
    client.post(page, {"source": "house", "target": "maison"})
    found = client.get(page, {"q": "RESEAU"}, headers={"HX-Request": "true"}).text
    assert ("réseau" in found, "maison" in found, "&lt;script&gt;" in found) == (True, False, True)
    network, house = GlossaryTerm.objects.all()
    refused = client.post(
        page, {"edit": network.pk, "source": "house", "target": "maison", "note": "Mine"}
    ).text
    assert "already has" in refused and 'value="Mine"' in refused
    client.post(page, {"edit": house.pk, "source": "house", "target": "foyer"})
    client.post(page, {"edit": network.pk, "action": "delete"})
    assert stored(course) == [HOME]
    assert "Someone has deleted" in client.post(page, {"edit": network.pk, "action": "delete"}).text


def test_a_downloaded_glossary_imports_into_another_course(client, page, place, admin):
    glossary.add(by=None, **place, term=HOUSE)
    file = SimpleUploadedFile("terms.xlsx", client.get(f"{page}file/", {"format": "xlsx"}).content)
    other = courses.create(by=None, name="Maths", source="en", targets=["fr"])
    client.force_login(admin)
    reply = client.post(reverse("glossary-file", args=[other.pk, "fr"]), {"file": file}, follow=True)
    assert "Added 1 term." in reply.text
    assert stored(other) == [HOUSE]


def test_a_proposal_is_accepted_or_dismissed_and_either_can_be_undone(client, page, course, place, upload):
    upload(srt(["We need a tensor.", "The tensor is here.", "Look at this tensor."]))

    def answer(action, **form):
        client.post(f"{page}proposals/", {"action": action, "source": "tensor", **form})
        return [each.source for each in proposals.of(by=None, **place)]

    assert "3 times" in client.get(f"{page}proposals/").text
    assert (answer("decline"), answer("undo")) == ([], ["tensor"])
    assert answer("preferred", target="tenseur") == []
    assert stored(course) == [Term("tensor", "tenseur", Kind.PREFERRED)]
    assert answer("undo", added=GlossaryTerm.objects.get().pk) == ["tensor"]


def test_a_course_with_a_glossary_can_be_deleted(course, place, asha):
    glossary.add(by=asha, **place, term=HOUSE)
    course.delete()
    assert not GlossaryTerm.objects.exists()
