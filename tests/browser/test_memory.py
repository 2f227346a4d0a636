"""Matches, repeats and the concordance, by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import box
from tests.samples import srt

SOURCES = ["The house is small.", "The house is tall.", "Thank you all.", "The house is small."]


@pytest.fixture
def page(empty):
    """The first sentence has been confirmed, and the person is in the second."""
    path = empty.client.upload(empty.client.create_course(empty.course, "cy"), {"week1.srt": srt(SOURCES)})
    empty.url = empty.site.url + path
    page = empty.open()
    box(page, 0).fill("Mae'r tŷ yn fach.")
    page.keyboard.press("Control+Enter")
    return page


def test_a_confirmation_fills_its_repeat_and_is_a_match_that_can_be_put_in_and_undone(page, empty):
    expect(box(page, 3)).to_have_value("Mae'r tŷ yn fach.")
    expect(page.locator(".remark").nth(3)).to_contain_text("same sentence")
    expect(page.locator("#memory del")).to_have_text("small")
    expect(page.locator("#memory ins")).to_have_text("tall")
    box(page, 1).fill("Fy nhestun")
    page.keyboard.press("Control+1")
    empty.holds(1, "Mae'r tŷ yn fach.")
    page.keyboard.press("Control+z")
    empty.holds(1, "Fy nhestun")


def test_the_concordance_searches_for_the_selection_and_fails_quietly_offline(page):
    expect(page.locator("#memory .match")).to_have_count(1)
    box(page, 1).fill("FACH")
    page.keyboard.press("Control+a")
    page.keyboard.press("Control+k")
    expect(page.locator("#concordance mark")).to_have_text("fach")
    page.locator("#concordance").get_by_role("button", name="Insert").press("Enter")
    expect(box(page, 1)).to_have_value("Mae'r tŷ yn fach.")
    page.context.set_offline(True)
    page.keyboard.press("Control+k")
    expect(page.locator("#concordance")).to_contain_text("has not answered")
    page.keyboard.press("Escape")
    expect(box(page, 1)).to_be_focused()
