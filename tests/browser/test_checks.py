"""Warnings, and the strip of cues."""

from playwright.sync_api import expect

from tests.browser.steps import box


def test_a_warning_comes_as_you_type_and_can_be_dismissed_and_found(empty):
    empty.upload()
    page = empty.open()
    warnings = page.locator("#warnings li span")
    box(page, 0).fill("Bonjour, et bienvenue dans dans ce cours.")
    expect(warnings).to_have_text(["“dans” is repeated."])
    with page.expect_response("**/dismissals/"):
        page.keyboard.press("Alt+X")
    page.reload()
    expect(page.locator("#warnings")).to_contain_text("1 dismissed")
    expect(warnings).to_have_count(0)
    with page.expect_response("**/dismissals/"):
        page.keyboard.press("Alt+X")
    expect(warnings).to_have_count(1)
    box(page, 1).fill("Nous appelons model.fit() quand a < b.")
    box(page, 2).fill("La maison est petite.")
    page.locator("#filter").select_option(label="Has warnings")
    expect(page.locator(".unit:visible .source")).to_have_text(["Good morning, and welcome to this course."])


def test_breaks_move_by_keyboard_and_mouse_and_go_back_to_automatic(empty):
    empty.upload()
    page = empty.open()
    text, cues = "Bonjour et bienvenue, dans ce cours.", page.locator("#strip .text")
    box(page, 0).fill(text)
    expect(cues).to_have_text(["Bonjour et bienvenue,", "dans ce cours."])
    for key in ("Alt+B", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(box(page, 0)).to_have_value("Bonjour\n\net bienvenue, dans ce cours.")
    expect(cues).to_have_text(["Bonjour", "et bienvenue, dans ce cours."])
    page.keyboard.press("Enter")
    empty.holds(0, "Bonjour\net bienvenue, dans ce cours.")
    expect(cues).to_have_count(1)
    page.locator("#strip .break").drag_to(page.locator("#strip .word", has_text="dans"))
    expect(box(page, 0)).to_have_value("Bonjour et bienvenue, dans\nce cours.")
    page.keyboard.press("Control+z")
    expect(box(page, 0)).to_have_value("Bonjour\net bienvenue, dans ce cours.")
    page.get_by_role("button", name="Automatic breaks").click()
    empty.holds(0, text)
