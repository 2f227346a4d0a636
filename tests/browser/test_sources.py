"""The source changes while people are translating it."""

from playwright.sync_api import expect

from tests.browser.steps import box, saved
from tests.samples import LECTURE


def fix_first_source(page, text):
    page.get_by_role("button", name="Fix source").click()
    page.get_by_role("textbox", name="Fix the source").fill(text)
    page.get_by_role("button", name="Save source").click()
    expect(page.locator("#fix")).to_be_hidden()


def test_fixing_a_word_keeps_the_translation_and_asks_for_another_look(lecture):
    page = lecture.open()
    box(page, 0).fill("Bonjour")
    saved(page)
    fix_first_source(page, "Good evening.")
    expect(page.locator(".source").first).to_have_text("Good evening.")
    expect(page.locator(".remark").first).to_contain_text("It was: Good morning")
    lecture.holds(0, "Bonjour", "to-check")
    expect(box(page, 0)).to_be_focused()
    page.keyboard.press("Control+Enter")
    lecture.holds(0, "Bonjour", "translated")


def test_fixing_an_untouched_segment_brings_a_new_draft(lecture):
    page = lecture.open()
    fix_first_source(page, "The house is red.")
    expect(box(page, 0)).to_have_value("La maison est rouge.")


def test_someone_typing_while_the_transcript_is_replaced_is_told_and_loses_nothing(lecture):
    page = lecture.open()
    more = b"\n5\n00:00:13,000 --> 00:00:15,000\nGoodbye.\n"
    lecture.client.upload(lecture.course_path, {"week1.srt": LECTURE.replace(b"morning", b"evening") + more})
    expect(page.locator(".source").first).to_contain_text("Good evening")
    expect(page.locator(".source").nth(3)).to_have_text("Goodbye.")
    expect(box(page, 0)).to_be_focused()
    box(page, 0).fill("Bonsoir")
    lecture.holds(0, "Bonsoir")
