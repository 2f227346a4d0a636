from playwright.sync_api import expect

from tests.browser.steps import box, saved
from tests.samples import SENTENCES


def test_a_segment_is_split_at_the_caret_and_joined_back_by_keyboard(lecture):
    page = lecture.open()
    box(page, 0).fill("Bonjour, et bienvenue.")
    for key in ["Home", *["ArrowRight"] * len("Bonjour, "), "Alt+s"]:
        page.keyboard.press(key)
    expect(page.locator("#split-source")).to_be_focused()
    expect(page.locator("#split-source .cut")).to_have_text("and")
    page.keyboard.press("Enter")
    expect(box(page, 1)).to_have_value("et bienvenue.")
    expect(box(page, 0)).to_be_focused()
    expect(box(page, 0)).to_have_value("Bonjour,")
    page.keyboard.press("Alt+j")
    expect(page.locator(".source")).to_have_text(SENTENCES)
    expect(box(page, 0)).to_have_value("Bonjour, et bienvenue.")


def test_someone_typing_in_rows_that_another_joins_or_splits_loses_nothing(lecture):
    asha, ravi = lecture.open(), lecture.open("ravi")
    box(asha, 0).fill("Bonjour à tous.")
    box(asha, 1).fill("On appelle")
    saved(asha)
    expect(box(ravi, 1)).to_have_value("On appelle")
    ravi.keyboard.press("Alt+j")  # The row in focus still shows its draft.
    expect(ravi.locator("#toast")).to_contain_text("changed this segment meanwhile")
    expect(box(ravi, 0)).to_have_value("Bonjour à tous.")
    ravi.keyboard.press("Alt+j")
    expect(asha.locator(".gone")).to_have_count(1)
    asha.keyboard.type(" la fonction.")
    expect(asha.locator(".stranded")).to_be_visible()
    asha.keyboard.press("Alt+j")
    lecture.holds(0, "Bonjour à tous. On appelle la fonction.")
    expect(asha.locator(".unit")).to_have_count(2)

    unit = lecture.client.units(lecture.course)[0]
    body = {"version": unit["version"], "at": len(SENTENCES[0]) + 1}
    lecture.client.post(f"/api/v1/units/{unit['id']}/split/", json=body).raise_for_status()
    expect(box(asha, 1)).to_have_value("On appelle la fonction.")
    asha.keyboard.type(" Oui.")
    expect(asha.locator(".conflict .quoted")).to_have_text("Bonjour à tous.")
    expect(box(asha, 0)).to_have_value("Bonjour à tous. On appelle la fonction. Oui.")


def test_a_replacement_is_previewed_unticked_and_undone_after_a_reload(lecture):
    page = lecture.open()
    box(page, 0).fill("Un jeton, un autre jeton.")
    page.keyboard.press("Control+h")
    page.keyboard.type("jeton")
    page.keyboard.press("Tab")
    page.keyboard.type("mot")
    expect(page.locator("#replace-hits ins")).to_have_text(["mot", "mot"])
    page.locator("#replace-hits input").first.uncheck()
    page.keyboard.press("Control+Enter")
    expect(box(page, 0)).to_have_value("Un jeton, un autre mot.")
    page.reload()
    page.locator("#show-replace").click()
    page.locator("#replace-last button").click()
    expect(box(page, 0)).to_have_value("Un jeton, un autre jeton.")
