"""The sentences are said at 1 to 5, 6 to 9 and 10 to 12 seconds."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.installation import eventually
from tests.browser.steps import box
from tests.recordings import wav

NOTE_SEEKS = """() => {
  window.seeks = [];
  addEventListener("seeking", ({ target }) => seeks.push(Math.floor(target.currentTime)), true);
}"""


@pytest.fixture
def page(empty):
    """On the lecture's own page."""
    empty.upload()
    page = empty.open()
    page.get_by_role("link", name="Add this lecture's video or audio").click()
    return page


def use_link(page, address):
    page.get_by_label("Link to YouTube").fill(address)
    page.get_by_role("button", name="Use link").click()
    expect(page.get_by_text("straight from its host")).to_be_visible()


def open_editor(page, url):
    """Returns the addresses that it asks for, as they come."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url)
    expect(page.locator("#media-speed option")).to_have_count(7)
    return asked


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def becomes(page, state):
    expect(page.locator("#media")).to_have_attribute("data-state", state)


def test_an_upload_plays_each_sentence_waits_for_typing_and_shows_what_is_typed(empty, page):
    sound = {"name": "talk.wav", "mimeType": "audio/wav", "buffer": wav(300)}
    page.get_by_label("Video or audio file", exact=True).set_input_files(sound)
    page.get_by_role("button", name="Send file").click()
    expect(page.get_by_text("for members only")).to_be_visible()
    asked = open_editor(page, empty.url)
    page.evaluate(NOTE_SEEKS)
    page.get_by_label("Player settings").click()
    page.get_by_label("as I come to it").check()
    box(page, 2).fill("La maison")
    press(page, *["Alt+Period"] * 5)
    assert not [url for url in asked if re.search(r"/media/\d", url)]

    press(page, "Alt+P")
    becomes(page, "stopped")
    video = page.locator("#media video")
    assert video.evaluate("video => [seeks, video.playbackRate]") == [[10], 2]
    assert 12 <= video.evaluate("video => video.currentTime") < 13
    expect(video).to_be_hidden()

    press(page, "Alt+L", "Alt+P")
    page.keyboard.type(" bleue")
    assert video.evaluate("video => video.paused")
    expect(page.locator(".subtitle")).to_have_text("La maison bleue")
    becomes(page, "playing")
    press(page, "Alt+L", "Alt+P", "Control+ArrowUp")
    eventually(lambda: page.evaluate("seeks.at(-1)") == 6, seconds=30)
    open_editor(page, empty.url)
    expect(page.locator("#media-speed")).to_have_value("2")


def test_youtube_is_not_contacted_before_play_and_is_driven_by_messages(empty, page):
    embeds = []

    def answer(route):
        embeds.append(route.request)
        route.fulfill(path=Path(__file__).with_name("youtube.html"))

    page.context.route("https://www.youtube-nocookie.com/**", answer)
    use_link(page, "https://youtu.be/aB3_dE6-hI9?t=4")
    asked = open_editor(page, empty.url)
    box(page, 2).fill("La maison est petite.")
    press(page, "Control+ArrowUp", *["Alt+Period"] * 4)
    assert all(url.startswith(empty.site.url) for url in asked)

    press(page, "Alt+P")
    becomes(page, "stopped")
    assert [request.headers["referer"] for request in embeds] == [f"{empty.site.url}/"]
    frame = page.frames[1]
    eventually(lambda: frame.evaluate("player.playerState") == 2, seconds=30)
    assert 8.8 <= frame.evaluate("player.currentTime") < 10.5

    press(page, "Alt+Shift+P")
    expect(page.locator(".said .source")).to_have_text("The house is small.")
    expect(box(page, 1)).to_be_focused()
    press(page, "Alt+Shift+P")
    expect(box(page, 2)).to_be_focused()
    expect(page.locator(".subtitle")).to_have_text("La maison est petite.")
    eventually(lambda: frame.evaluate("player.playerState") == 2, seconds=30)
    page.locator("#media iframe").click()
    becomes(page, "playing")
    expect(box(page, 2)).to_be_focused()


def test_a_link_that_fails_says_so_and_plays_when_its_host_is_back(empty, page):
    address = "https://videos.example/talk.wav"
    page.context.route(address, lambda route: route.abort())
    use_link(page, address)
    open_editor(page, empty.url)
    press(page, "Alt+P")
    expect(page.locator("#media-problem")).to_contain_text("It did not play")
    page.context.route(address, lambda route: route.fulfill(body=wav(13), content_type="audio/wav"))
    press(page, "Alt+P")
    expect(page.locator("#media-clock")).to_contain_text("/ 0:13")
    expect(page.locator("#media-problem")).to_be_empty()
