import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.models import Course, User
from annotation.services import accounts
from annotation.views.urls import urlpatterns
from tests.samples import LECTURE, numbered, srt

OPEN_TO_ALL = {"login", "setup"}
OPEN_WHEN_SIGNED_IN = {"courses", "logout", "password"}
OPEN_TO_TRANSLATORS = {"course", "editor", "export", "history"}


@pytest.fixture
def urls(course, translation, unit, language_pair, base):
    """Every page's address, by name."""
    ids = {
        "courses": course.pk,
        "translations": translation.pk,
        "units": unit.pk,
        "models": language_pair.pk,
        "jobs": translation.prefill_id,
        "versions": base.pk,
    }
    return {
        each.name: reverse(
            each.name, args=[ids[str(each.pattern).split("/")[0]]] if each.pattern.converters else []
        )
        for each in urlpatterns
        if each.name not in OPEN_TO_ALL
    }


def reached(client, urls):
    def is_let_in(url):
        replies = [client.get(url), client.post(url, {"language": "de"})]
        return any(
            reply.status_code < 400 and "/login/?next" not in reply.get("Location", "") for reply in replies
        )

    return {name for name, url in urls.items() if name != "logout" and is_let_in(url)}


def test_each_kind_of_person_reaches_only_their_pages(client, urls, outsider, asha, admin):
    assert reached(client, urls) == set()
    client.force_login(outsider)
    assert reached(client, urls) == OPEN_WHEN_SIGNED_IN - {"logout"}
    client.force_login(asha)
    assert reached(client, urls) == (OPEN_WHEN_SIGNED_IN | OPEN_TO_TRANSLATORS) - {"logout"}
    client.force_login(admin)
    assert reached(client, urls) == set(urls) - {"logout"}


def test_the_setup_link_creates_the_admin_once(client, django_capture_on_commit_callbacks):
    replaced, link = accounts.setup_path(then="/"), accounts.setup_path(then="/models/")
    form = {"username": "first", "password1": "a long passphrase", "password2": "a long passphrase"}
    assert client.post(replaced, form).status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        assert client.post(link, form).url == "/models/"
    assert User.objects.get().is_superuser
    assert accounts.setup_path(then="/") is None
    User.objects.all().delete()
    assert client.post(link, form).status_code == 404


def test_ten_wrong_passwords_lock_that_name_out(client, admin):
    for _ in range(10):
        client.post("/login/", {"username": "admin", "password": "wrong"})
    assert client.post("/login/", {"username": "admin", "password": "a long passphrase"}).status_code == 429


def test_a_course_takes_languages_by_name_or_tag(client, admin):
    client.force_login(admin)
    form = {"name": "Maths", "source": "english", "targets": ["hi"], "others": "Swahili, pt_BR"}
    client.post("/courses/new/", form)
    assert sorted(Course.objects.get().language_pairs.values_list("target", flat=True)) == [
        "hi",
        "pt-BR",
        "sw",
    ]
    assert "already a course named" in client.post("/courses/new/", {**form, "name": "MATHS"}).text
    assert "is not a language" in client.post("/courses/new/", {**form, "others": "Gibberish"}).text


def test_an_upload_names_the_bad_file_and_keeps_the_good_one(client, admin, course):
    client.force_login(admin)
    backwards = b"1\n00:00:09,000 --> 00:00:02,000\nHello.\n"
    files = [SimpleUploadedFile("bad.srt", backwards), SimpleUploadedFile("good.srt", LECTURE)]
    page = client.post(reverse("course-upload", args=[course.pk]), {"files": files}, follow=True).text
    assert "bad.srt, line 2: the cue ends" in page
    assert "Added 1 lecture." in page


def test_peoples_text_stays_text(client, asha, upload, confirm):
    translation = upload(srt(["Write <script>one</script> here."]), name="<img src=x>.srt")
    confirm(translation.units.get(), '</textarea>"><script>two</script>')
    client.force_login(asha)
    for url in (translation.get_absolute_url(), reverse("history", args=[translation.units.get().pk])):
        page = client.get(url).text
        assert "&lt;script&gt;two" in page
        assert "<script>" not in page
        assert "<img src=x>" not in page


def test_the_editors_queries_do_not_grow_with_the_lecture(
    client, asha, upload, django_assert_max_num_queries
):
    url = upload(srt(numbered(100))).get_absolute_url()
    client.force_login(asha)
    with django_assert_max_num_queries(9):
        assert client.get(url).text.count("<textarea") == 100
