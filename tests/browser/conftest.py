import os
import shutil
import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.installation import Installation, eventually
from tests.browser.steps import box, sign_in
from tests.data import T5
from tests.samples import LECTURE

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


@pytest.fixture(scope="module")
def running(tmp_path_factory, model_cache):
    installation = Installation(tmp_path_factory.mktemp("home"), model_cache)
    token = installation.add_admin("asha")
    installation.add_admin("ravi")
    with installation.serving() as site:
        client = site.client(token, "asha")
        client.create_course("First")
        installation.run("models", "promote", T5)
        yield site, client


class Lecture:
    """A new lecture of three sentences, and what the server holds for it."""

    def __init__(self, site, client, new_page):
        self.site, self.client, self.new_page, self.course = site, client, new_page, str(uuid4())

    def upload(self, target="fr"):
        self.course_path = self.client.create_course(self.course, target)
        path = self.client.upload(self.course_path, {"week1.srt": LECTURE})
        self.url = self.site.url + path

    def open(self, username="asha"):
        page = self.new_page(self.site, username)
        page.goto(self.url)
        expect(box(page, 0)).to_be_focused()
        return page

    def stored(self, index, field="text"):
        return self.client.units(self.course)[index][field]

    def holds(self, index, text, state="editing"):
        return eventually(
            lambda: (self.stored(index), self.stored(index, "state")) == (text, state), seconds=30
        )


@pytest.fixture
def empty(running, new_page):
    # The tests share a pool, whose memory would fill each new lecture with what the last test confirmed.
    with closing(sqlite3.connect(f"{running[0].supervisor.cwd()}/translingua.sqlite3", timeout=30)) as db, db:
        db.execute("UPDATE annotation_pair SET is_withdrawn = 1")
    return Lecture(*running, new_page)


@pytest.fixture
def lecture(empty):
    empty.upload()
    empty.client.drafted_units(empty.course)
    return empty
