import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import sign_in

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own. A script error on any of them fails the test."""
    contexts, errors = [], []

    def open_page(site=None, username=None):
        contexts.append(context := browser.new_context(viewport={"width": 1366, "height": 768}))
        context.on("weberror", lambda error: errors.append(error.error.message))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and errors.append(line.text)
        )
        page = context.new_page()
        if username:
            sign_in(page, site, username)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
