import os
import shutil
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotation.models import Media, Role
from annotation.services.media import choice, links, uploads
from annotation.views import ranges
from mtengine.errors import InputError
from tests.recordings import mp4, wav

SOUND = wav(2)
SIZE = len(SOUND)
VIDEO = "aB3_dE6-hI9"


@pytest.fixture
def lecture(translation):
    return translation.lecture


@pytest.fixture
def client(client, admin):
    client.force_login(admin)
    return client


@pytest.fixture
def send(client, lecture, django_capture_on_commit_callbacks):
    def put(piece, offset=0, size=None, name="talk.mp4"):
        query = {"offset": offset, "size": len(piece) if size is None else size, "name": name}
        with django_capture_on_commit_callbacks(execute=True):
            return client.put(reverse("media-upload", args=[lecture.pk, "abc"]), piece, query_params=query)

    return put


@pytest.fixture
def address(send):
    send(SOUND)
    return Media.objects.get().address


def stored():
    return [path.read_bytes() for path in Media.root().glob("*")]


@async_to_sync
async def blocks(response):
    return [block async for block in response.streaming_content]


def test_a_file_sent_in_pieces_is_the_lectures_only_when_it_is_whole(send):
    assert send(SOUND[:5000], size=SIZE).json() == {"received": 5000, "done": False}
    assert not Media.objects.exists()
    assert send(SOUND[5000:], 5000, SIZE).json() == {"received": SIZE, "done": True}
    media = Media.objects.get()
    assert (media.name, media.content_type, media.size) == ("talk.mp4", "audio/wav", SIZE)
    assert stored() == [media.path.read_bytes()] == [SOUND]


def test_a_repeated_piece_does_no_harm_and_one_after_a_gap_is_asked_for_again(client, lecture, send):
    send(SOUND[:5000], size=SIZE)
    for _ in range(2):
        send(SOUND[5000:6000], 5000, SIZE)
    assert send(SOUND[7000:], 7000, SIZE).json() == {"received": 6000, "done": False}
    assert client.get(reverse("media-upload", args=[lecture.pk, "abc"])).json()["received"] == 6000
    send(SOUND[6000:], 6000, SIZE)
    assert stored() == [SOUND]


@pytest.mark.parametrize(
    ("content", "size", "message"),
    [
        (b"<!doctype html><script>alert(1)</script>", 10**9, "not video or audio"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', None, "not video or audio"),
        ("A transcript".encode("utf-16"), None, "not video or audio"),
        (b"RIFF\0\0\0\0AVI LIST", 10**9, "cannot play AVI. Convert it to MP4"),
        (mp4(b"mp4v", b"mp4a"), None, "cannot play MPEG-4 Part 2"),
        (mp4(b"avc1")[:-10], None, "damaged or cut short"),
        (SOUND, uploads.MAX_BYTES + 1, "over the limit of 4 GB"),
        (b"", None, "is empty"),
        (SOUND, 100, "within the file"),
        (SOUND, "many", "size as a number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_will_not_do_is_refused_with_the_cause_and_the_old_one_stays(
    address, send, content, size, message
):
    response = send(content, size=size)
    assert response.status_code == 400
    assert message in response.json()["detail"]
    assert (Media.objects.get().address, stored()) == (address, [SOUND])


def test_an_upload_never_fills_the_disk(send, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    assert "no room" in send(SOUND, size=10**9 - 1000).json()["detail"]


def test_cancelled_and_abandoned_uploads_leave_nothing(client, lecture, send):
    Media.root().mkdir()
    (abandoned := Media.root() / "9-9-old.partial").write_bytes(b"old")
    os.utime(abandoned, (0, 0))
    send(SOUND[:5000], size=SIZE)
    assert stored() == [SOUND[:5000]]
    client.delete(reverse("media-upload", args=[lecture.pk, "abc"]))
    assert stored() == []


def test_a_file_goes_when_it_is_replaced_or_its_course_is_deleted(
    client, course, address, send, django_capture_on_commit_callbacks
):
    send(film := mp4(b"avc1", b"mp4a"))
    assert stored() == [film]
    assert client.get(address).status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        course.delete()
    assert stored() == []


def test_members_play_it_and_only_managers_change_it(client, lecture, address, send, asha, outsider):
    def statuses():
        removal = client.post(reverse("media-change", args=[lecture.pk]), {"remove": "yes"})
        return client.get(address).status_code, send(SOUND).status_code, removal.status_code

    client.logout()
    assert statuses() == (302, 302, 302)
    client.force_login(outsider)
    assert statuses() == (404, 404, 404)
    client.force_login(asha)
    assert statuses() == (200, 403, 403)
    lecture.course.memberships.filter(user=asha).update(role=Role.MANAGER)
    assert statuses() == (404, 200, 200)  # The removal came first.


@pytest.mark.parametrize(
    ("asked", "first", "last"),
    [("0-0", 0, 0), ("10-19", 10, 19), ("100-", 100, SIZE - 1), ("-50", SIZE - 50, SIZE - 1),
     ("-999999", 0, SIZE - 1), ("16000-999999", 16000, SIZE - 1)],
)  # fmt: skip
def test_a_range_gets_exactly_its_bytes(client, address, asked, first, last):
    response = client.get(address, headers={"Range": f"bytes={asked}"})
    assert (response.status_code, response["Content-Range"]) == (206, f"bytes {first}-{last}/{SIZE}")
    assert b"".join(blocks(response)) == SOUND[first : last + 1]
    assert response["Content-Length"] == str(last + 1 - first)


def test_a_range_past_the_end_is_refused_and_one_that_makes_no_sense_is_ignored(client, address):
    for asked in (f"bytes={SIZE}-", "bytes=-0", f"bytes={10**30}-"):
        response = client.get(address, headers={"Range": asked})
        assert (response.status_code, response["Content-Range"]) == (416, f"bytes */{SIZE}")
    for asked in ("bytes=9-1", "bytes=-", "bytes=0-1,5-6", "lines=1-2"):
        response = client.get(address, headers={"Range": asked})
        assert (response.status_code, b"".join(blocks(response))) == (200, SOUND)


def test_validators_spare_a_second_download_and_never_join_two_files(client, address):
    head = client.head(address)
    assert (head["Content-Length"], head["Content-Type"]) == (str(SIZE), "audio/wav")
    assert (head["X-Content-Type-Options"], head["Cache-Control"]) == ("nosniff", "private, no-cache")
    for headers, status in [
        ({"If-None-Match": head["ETag"]}, 304),
        ({"If-Modified-Since": head["Last-Modified"]}, 304),
        ({"If-Match": '"other"'}, 412),
        ({"If-Range": head["ETag"]}, 206),
        ({"If-Range": head["Last-Modified"]}, 206),
        ({"If-Range": '"other"'}, 200),
    ]:
        assert client.get(address, headers={"Range": "bytes=5-", **headers}).status_code == status, headers


def test_a_file_is_streamed_in_blocks_that_asgi_does_not_gather(client, send):
    send(long := wav(70))
    response = client.get(Media.objects.get().address, headers={"Range": "bytes=7-"})
    parts = blocks(response)
    assert response.is_async
    assert (max(map(len, parts)), b"".join(parts)) == (ranges.BLOCK_BYTES, long[7:])


@pytest.mark.parametrize(
    "link",
    [
        f"https://www.youtube.com/watch?v={VIDEO}",
        f" https://m.youtube.com/watch?app=desktop&v={VIDEO}&list=PL1&t=40s#top ",
        f"youtu.be/{VIDEO}?si=xyz",
        f"www.YouTube.com/shorts/{VIDEO}/",
        f"http://youtube.com/live/{VIDEO}?feature=share",
        f"https://www.youtube-nocookie.com/embed/{VIDEO}?start=3",
    ],
)
def test_every_usual_youtube_link_gives_the_same_player(link):
    assert links.read(link).address == f"https://www.youtube-nocookie.com/embed/{VIDEO}"


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("javascript:alert(1)", "starts with https://"),
        ("week1.mp4", "starts with https://"),
        ("https://a.example; script-src */x.mp4", "starts with https://"),
        ("https://*.example/x.mp4", "starts with https://"),
        ("https://a.example:port/x.mp4", "starts with https://"),
        ("https://asha:secret@a.example/x.mp4", "name or password"),
        ("https://www.youtube.com/playlist?list=PL1", "names no video"),
        ("https://www.youtube.com/embed/videoseries?list=PL1", "names no video"),
        ("https://vimeo.com/123", "is to a page"),
        ("https://a.example/talk.WMV", "cannot play WMV"),
        ("https://a.example/" + "x" * 2000, "up to 2000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_a_link_that_cannot_play_is_refused_with_the_cause(link, message):
    with pytest.raises(InputError, match=message):
        links.read(link)


@pytest.mark.parametrize(
    ("link", "allowed"),
    [
        ("https://Vidéo.example:8443/a b.mp4?key=1;2", "media-src https://xn--vido-dpa.example:8443"),
        (f"youtu.be/{VIDEO}", "frame-src https://www.youtube-nocookie.com"),
    ],
)
def test_only_that_lectures_editor_may_reach_only_that_origin(
    client, admin, translation, upload, link, allowed
):
    def policy(record):
        return set(client.get(record.get_absolute_url())["Content-Security-Policy"].split("; "))

    usual = policy(translation)
    choice.link(by=admin, lecture=translation.lecture, address=link)
    assert policy(translation) == usual | {allowed}
    assert policy(translation.lecture) == policy(upload(b"Another lecture.", "week2.txt")) == usual


def test_the_editor_joins_the_media_in(client, translation, address):
    with CaptureQueriesContext(connection) as queries:
        assert f'data-address="{address}"' in client.get(translation.get_absolute_url()).text
    assert not [query for query in queries if 'FROM "annotation_media"' in query["sql"]]


def test_without_media_only_a_manager_is_told_and_without_times_everyone_is(client, admin, asha, upload):
    untimed = upload(b"The house is small.", "notes.txt")
    assert "video or audio</a>" in client.get(untimed.get_absolute_url()).text
    client.force_login(asha)
    assert 'id="media"' not in client.get(untimed.get_absolute_url()).text
    choice.link(by=admin, lecture=untimed.lecture, address="https://a.example/notes.mp3")
    assert "has no times, so the player" in client.get(untimed.get_absolute_url()).text
