import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.memory import concordance
from annotation.models import Role
from annotation.services import courses
from tests.samples import numbered

TMX = b"""<?xml version="1.0"?><tmx version="1.4"><header srclang="en"/><body><tu>
<tuv xml:lang="EN-GB"><seg>Use &lt;script&gt; tags.</seg></tuv>
<tuv xml:lang="fr"><seg>Des balises.</seg></tuv>
</tu></body></tmx>"""


@pytest.fixture
def marked(language_pair):
    def search(query, side=""):
        hits, _ = concordance.search(language_pair.pk, query, side)
        return [text for hit in hits for text, is_hit in hit.source + hit.target if is_hit]

    return search


@pytest.fixture
def address(course):
    return f"/courses/{course.pk}/memory/fr/"


@pytest.mark.parametrize(
    ("text", "query", "hits"),
    [
        ("Écoles et école", "éCOLE", ["École", "école"]),
        ("une e\u0301cole", "école", ["e\u0301cole"]),
        ("l’entrée\u00a0: ici", "l'entrée :", ["l’entrée\u00a0:"]),
        ("विश्वविद्यालयों में", "विश्वविद्यालय", ["विश्वविद्यालयों"]),
        ("我们学习神经网络", "神经", ["神经"]),
        ("a[0] * b? ^5% \\", "a[0] * b? ^5% \\", ["a[0] * b? ^5% \\"]),
        ("abc", "a_c", []),
        ("abc", "a*", []),
        ("abc", "%", []),
    ],
)
def test_hits_are_marked_in_any_case_and_script(remember, marked, text, query, hits):
    remember(("Zzz", text))
    assert marked(query) == hits


def test_either_language_can_be_searched(remember, marked):
    remember(("A Table.", "Un tableau."), ("A chair.", "Une TABLE."))
    assert marked("table", "source") == ["Table"]
    assert marked("table", "target") == ["TABLE", "table"]
    assert marked("table") == ["TABLE", "Table", "table"]


def test_the_newest_fifty_are_shown(remember, language_pair):
    remember(*((text, "x") for text in numbered(60)))
    hits, has_more = concordance.search(language_pair.pk, "exercise")
    assert (len(hits), has_more, hits[0].entry.source) == (50, True, numbered(60)[-1])


def test_a_manager_imports_a_tmx_and_its_text_stays_text(client, asha, address):
    asha.memberships.update(role=Role.MANAGER)
    client.force_login(asha)
    assert "The memory is empty" in client.get(address).text
    for outcome in ("New pairs: 1. Already in the memory: 0.", "New pairs: 0. Already in the memory: 1."):
        assert outcome in client.post(address, {"file": SimpleUploadedFile("old.tmx", TMX)}, follow=True).text
    page = client.get(address, {"q": "<script"}).text
    assert "Use <mark>&lt;script</mark>&gt; tags." in page
    assert "<h2>1 pair</h2>" in page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TMX[:-20], "old.tmx"),
        (TMX.replace(b'"fr"', b'"de"'), "French"),
        (gzip.compress(TMX), "uncompressed"),
        (b"", "old.tmx"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(client, admin, address, content, cause):
    client.force_login(admin)
    reply = client.post(address, {"file": SimpleUploadedFile("old.tmx", content)}, follow=True)
    [message] = reply.context["messages"]
    assert (message.level_tag, reply.context["total"]) == ("error", 0)
    assert cause in message.message


def test_only_managers_import_and_only_members_of_the_language_look(client, admin, asha, course, address):
    client.force_login(asha)
    assert client.post(address, {"file": SimpleUploadedFile("old.tmx", TMX)}).status_code == 403
    courses.add_language(by=admin, course=course, target="de")
    asha.memberships.update(language="de", role=Role.MANAGER)
    assert client.get(address).status_code == 404


def test_the_page_names_no_course_that_the_person_is_not_in(client, admin, asha, upload, confirm, address):
    other = courses.create(by=admin, name="Alchemy", source="en", targets=["fr"])
    confirm(upload(name="Alchemy 1.srt", course=other).units.get(position=0), "Bonjour.")
    client.force_login(asha)
    page = client.get(address, {"q": "bonjour"}).text
    assert "<mark>Bonjour</mark>" in page
    assert "Alchemy" not in page
    assert "up to 200 characters" in client.get(address, {"q": "a" * 201}).text
