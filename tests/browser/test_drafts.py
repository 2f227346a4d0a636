"""Other drafts, unsure words and the order of least confidence."""

from playwright.sync_api import expect

from tests.browser.steps import box

SELECTED = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
MARKS = "CSS.highlights.get('target-unsure')?.size ?? 0"


def test_another_draft_is_picked_by_keyboard_and_can_be_undone(lecture):
    page = lecture.open()
    first = box(page, 0).input_value()
    with page.expect_response("**/drafts/") as reply:
        page.keyboard.press("Alt+d")
    second = reply.value.json()["drafts"][1]["text"]
    expect(page.locator("#others ins").first).to_be_visible()
    page.keyboard.press("ArrowDown")
    with page.expect_request(lambda request: request.method == "PATCH") as save:
        page.keyboard.press("Enter")
    assert save.value.post_data_json["shown_draft"] == second != first
    lecture.holds(0, second)
    expect(page.locator("#others:visible, #offer:visible")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(box(page, 0)).to_have_value(first)
    page.context.set_offline(True)
    page.keyboard.press("Alt+d")
    expect(page.locator("#others")).to_contain_text("has not answered")


def test_the_least_confident_draft_comes_first_and_its_unsure_words_are_a_key_away(empty):
    cues = b"1\n00:00:01,000 --> 00:00:03,000\nThe house is small.\n\n2\n00:00:05,000 --> 00:00:07,000\n"
    course = empty.client.create_course(empty.course)
    empty.url = empty.site.url + empty.client.upload(
        course, {"a.srt": cues + b"The air is whooshing, popping.\n"}
    )
    doubted = empty.client.drafted_units(empty.course)[1]
    words = [doubted["draft"][slice(*map(int, each.split("-")))] for each in doubted["unsure"].split()]
    page = empty.open()
    page.select_option("#filter", label="Least confident first")
    expect(box(page, 0)).to_have_value(doubted["draft"])
    expect(box(page, 0)).to_be_focused()
    page.keyboard.press("Control+Home")
    page.keyboard.press("Alt+u")
    assert box(page, 0).evaluate(SELECTED) == words[0]
    page.keyboard.type("un autre mot")
    page.keyboard.press("Alt+u")
    assert box(page, 0).evaluate(SELECTED) == words[1]
    box(page, 0).fill("Tout autre chose !")
    assert page.evaluate(MARKS) == 0
