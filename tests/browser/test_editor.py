import signal

import pytest
from playwright.sync_api import expect

from benchmarks.installation import eventually
from tests.browser.steps import box, saved, sign_in


def test_typing_autosaves_and_ctrl_enter_confirms_and_moves_on(lecture):
    page = lecture.open()
    box(page, 0).fill("Bonjour")
    saved(page)
    assert lecture.holds(0, "Bonjour")
    page.keyboard.type(" à tous.")
    page.keyboard.press("Control+Enter")
    expect(box(page, 1)).to_be_focused()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#tally")).to_contain_text("2 of 3 confirmed")
    assert lecture.holds(0, "Bonjour à tous.", "translated")
    assert lecture.holds(1, lecture.stored(1, "draft"), "translated")
    page.reload()
    expect(box(page, 2)).to_be_focused()


def test_the_enter_that_picks_an_input_method_candidate_does_not_confirm(lecture):
    page = lecture.open()
    box(page, 0).dispatch_event(
        "keydown", {"key": "Enter", "ctrlKey": True, "isComposing": True, "bubbles": True}
    )
    expect(box(page, 0)).to_be_focused()
    expect(page.locator(".unit").first).to_have_attribute("data-state", "untouched")


@pytest.mark.parametrize(("choice", "result"), [("Keep mine", "Salut"), ("Use theirs", "Bonjour")])
def test_a_stale_save_shows_both_texts_and_the_person_chooses(lecture, choice, result):
    asha, ravi = lecture.open("asha"), lecture.open("ravi")
    box(asha, 0).fill("Bonjour")
    box(asha, 2).fill("La maison")
    expect(box(ravi, 2)).to_have_value("La maison")
    expect(box(ravi, 0)).to_have_value(lecture.stored(0, "draft"))
    box(ravi, 0).fill("Salut")
    expect(ravi.locator(".conflict .quoted")).to_have_text("Bonjour")
    expect(box(ravi, 0)).to_have_value("Salut")
    ravi.get_by_role("button", name=choice).click()
    expect(box(ravi, 0)).to_have_value(result)
    saved(ravi)
    assert lecture.holds(0, result)
    ravi.get_by_role("button", name="History").click()
    for text in ("Salut", "Bonjour"):
        expect(ravi.locator("#history .quoted").get_by_text(text, exact=True).first).to_be_visible()


def test_a_conflict_is_still_there_after_a_reload(lecture):
    page = lecture.open()
    unit = lecture.client.units(lecture.course)[0]["id"]
    lecture.client.patch(f"/api/v1/units/{unit}/", json={"text": "Bonjour", "version": 0})
    box(page, 0).fill("Salut")
    expect(page.locator(".conflict")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".conflict")).to_contain_text("Bonjour")
    expect(box(page, 0)).to_have_value("Salut")


def test_text_put_in_by_a_key_is_saved_and_undone_like_typed_text(lecture):
    page, draft = lecture.open(), lecture.stored(0, "draft")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("Salut")
    page.keyboard.press("Control+d")
    lecture.holds(0, draft)
    page.keyboard.press("Control+z")
    lecture.holds(0, "Salut")


def test_undo_stays_in_its_row_and_never_takes_back_someone_elses_text(lecture):
    page = lecture.open()
    page.keyboard.press("Control+a")
    page.keyboard.type("Salut")
    page.keyboard.press("Control+Enter")
    lecture.holds(0, "Salut", "translated")
    page.keyboard.press("Control+z")
    expect(box(page, 1)).to_be_focused()
    expect(box(page, 0)).to_have_value("Salut")
    body = {"text": "Relu", "version": lecture.stored(0, "version"), "state": "approved"}
    lecture.client.patch(f"/api/v1/units/{lecture.stored(0, 'id')}/", json=body)
    expect(box(page, 0)).to_have_value("Relu")
    for key in ("Control+ArrowUp", "Control+z", "End", "!", "Control+z", "Control+z", "Control+Shift+z"):
        page.keyboard.press(key)
    lecture.holds(0, "Relu!")


def test_keys_never_confirm_a_text_that_the_person_has_not_seen(lecture):
    page = lecture.open()
    lecture.client.patch(f"/api/v1/units/{lecture.stored(0, 'id')}/", json={"text": "Autre", "version": 0})
    expect(page.locator("#compared")).to_contain_text("Changed just now")
    page.keyboard.press("Control+Enter")
    expect(box(page, 0)).to_have_value("Autre")
    page.get_by_label("Filter").select_option(label="Has comments")
    expect(page.locator("#nothing")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(page.locator('.unit[data-state="translated"]')).to_have_count(0)


def test_the_whole_lecture_can_be_confirmed_with_the_network_off(lecture):
    page, texts = lecture.open(), ["Un.", "Deux.", "Trois."]
    page.context.set_offline(True)
    for text in texts:
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press("Control+Enter")
    expect(page.locator("#saving")).to_have_text("Not saved")
    expect(page.locator('.unit[data-state="translated"]')).to_have_count(3)
    page.context.set_offline(False)
    for index, text in enumerate(texts):
        lecture.holds(index, text, "translated")


def test_a_lecture_opens_where_the_person_stopped_and_filters_by_keyboard(lecture):
    page = lecture.open()
    page.keyboard.press("Control+ArrowDown")
    page.keyboard.press("Control+Enter")
    saved(page)
    page.keyboard.press("Control+ArrowUp")
    page.reload()
    expect(box(page, 1)).to_be_focused()
    elsewhere = lecture.new_page(lecture.site, "asha")
    elsewhere.goto(lecture.url)
    expect(box(elsewhere, 2)).to_be_focused()
    elsewhere.goto(lecture.site.url)
    elsewhere.goto(f"{lecture.url}#unit-{lecture.stored(0, 'id')}")
    elsewhere.wait_for_timeout(200)
    expect(box(elsewhere, 0)).to_be_focused()

    for key in ("Alt+f", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".unit:visible")).to_have_count(2)
    expect(box(page, 0)).to_be_focused()
    page.keyboard.press("Control+ArrowDown")
    expect(box(page, 2)).to_be_focused()
    page.keyboard.press("Control+/")
    expect(page.get_by_role("dialog")).to_contain_text("Confirms, and goes to the next segment")


def test_a_reply_that_is_lost_causes_no_conflict_and_no_second_revision(lecture):
    page = lecture.open()
    page.route("**/api/v1/units/*/", lambda route: (route.fetch(), route.abort()), times=1)
    box(page, 0).fill("Bon")
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    page.keyboard.type("jour")
    saved(page)
    assert (lecture.stored(0), lecture.stored(0, "version")) == ("Bonjour", 2)


def test_what_is_typed_offline_survives_the_tab(lecture):
    page = lecture.open()
    page.context.set_offline(True)
    box(page, 0).fill("Sans réseau")
    page.keyboard.press("Control+Enter")
    box(page, 1).fill("Toujours")
    expect(page.locator("#saving")).to_have_text("Not saved")
    page.close()
    page.context.set_offline(False)
    reopened = page.context.new_page()
    reopened.goto(lecture.url)
    saved(reopened)
    expect(box(reopened, 0)).to_have_value("Sans réseau")
    assert lecture.holds(0, "Sans réseau", "translated")
    assert lecture.holds(1, "Toujours")


def test_what_is_typed_while_the_server_is_dead_is_saved_when_it_is_back(lecture):
    page = lecture.open()
    lecture.site.process("web").kill()
    box(page, 0).fill("Bonjour")
    saved(page)
    lecture.holds(0, "Bonjour")


def test_what_is_typed_after_the_login_expires_is_saved_on_signing_in(lecture):
    page = lecture.open()
    page.context.clear_cookies()
    box(page, 0).fill("Déconnecté")
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    sign_in(page.context.new_page(), lecture.site, "asha")
    saved(page)
    assert lecture.holds(0, "Déconnecté")


def test_what_is_typed_before_the_scripts_arrive_is_saved(lecture):
    page, held = lecture.new_page(lecture.site, "asha"), []
    page.route("**/editor/main.js", lambda route: held.append(route))
    page.goto(lecture.url, wait_until="commit")
    box(page, 1).fill("Trop tôt")
    eventually(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    expect(page.locator("#tools")).to_be_visible()
    saved(page)
    assert lecture.holds(1, "Trop tôt")


def test_with_the_engine_down_the_page_says_so_and_late_drafts_leave_typing_alone(empty):
    engine = empty.site.process("engine")
    engine.send_signal(signal.SIGSTOP)
    try:
        empty.upload()
        page = empty.open()
        expect(page.locator("#drafting")).to_contain_text("The engine is not answering")
        page.keyboard.type("Bonjour")
        page.keyboard.press("ArrowLeft")
        saved(page)
    finally:
        engine.kill()
    expect(box(page, 2)).to_have_value("La maison est petite.", timeout=60_000)
    expect(page.locator("#drafting")).to_be_hidden()
    page.keyboard.type("-")
    expect(box(page, 0)).to_have_value("Bonjou-r")
    expect(page.locator(".offer .quoted")).to_have_text(empty.stored(0, "draft"))
    page.keyboard.press("Control+d")
    expect(box(page, 0)).to_have_value(empty.stored(0, "draft"))
    page.keyboard.press("Control+z")
    saved(page)
    assert empty.holds(0, "Bonjou-r")


def test_with_no_model_the_page_says_why_and_editing_works(empty):
    empty.upload("tcy")
    page = empty.open()
    expect(page.locator("#drafting")).to_contain_text("No model in the catalogue covers English to Tulu.")
    box(page, 0).fill("ನಮಸ್ಕಾರ")
    page.keyboard.press("Control+Enter")
    assert empty.holds(0, "ನಮಸ್ಕಾರ", "translated")
