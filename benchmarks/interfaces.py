"""Times the pages, the API and the commands on lectures of several sizes, with the model loaded.

    python -m benchmarks.interfaces FILE...

Each FILE is an English subtitle file. Needs Chromium on PATH.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import Client, Installation

REPEATS = 7
HAS_A_DRAFT = "() => document.querySelector('.unit textarea')?.value"


def milliseconds(action: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def measure(
    file: Path, course: str, installation: Installation, client: Client, page: Page
) -> dict[str, float]:
    page.goto(client.create_course(course))
    page.get_by_label("Add lectures").set_input_files(file)

    def upload() -> None:
        page.get_by_role("button", name="Upload").click()
        page.get_by_role("button", name="Import").click()
        page.wait_for_function(HAS_A_DRAFT)

    first_draft = milliseconds(upload, repeats=1)
    units, editor, versions = client.drafted_units(course), page.url, count()

    def open_editor() -> None:
        page.goto(editor)
        page.locator("#tools").wait_for()

    def save() -> None:
        version = next(versions)
        body = {"text": f"Texte {version}", "version": version, "state": "translated"}
        client.patch(f"/api/v1/units/{units[0]['id']}/", json=body).raise_for_status()

    export = ("export_lectures", "--course", course, "--target", "fr", "--out", "out", "--drafts")
    return {
        "Segments": len(units),
        "Upload to the first draft on screen": first_draft,
        "Open the editor, until ready to type": milliseconds(open_editor),
        "The editor's HTML alone": milliseconds(lambda: client.get(editor).raise_for_status()),
        "Confirm, through the API": milliseconds(save, repeats=50),
        "List all units, through the API": milliseconds(lambda: client.units(course)),
        "Download SRT": milliseconds(lambda: client.get(f"{editor}export/?drafts=1").raise_for_status()),
        "`export_lectures`": milliseconds(lambda: installation.run(*export), repeats=3),
        "`segment`": milliseconds(lambda: installation.run("segment", file, "--language", "en"), repeats=3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the pages, the API and the commands.")
    parser.add_argument("files", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--model", default="google-t5/t5-small")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        installation = Installation(Path(home))
        token = installation.add_admin()
        with installation.serving() as site:
            client = site.client(token, "admin")
            warm_up = client.create_course("Warm-up")
            installation.run("models", "promote", options.model)
            client.upload(warm_up, {"a.srt": b"1\n00:00:01,000 --> 00:00:02,000\nGood morning.\n"})
            client.drafted_units("Warm-up")
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = client.open_page(browser)
            columns = [
                measure(file, f"Course {n}", installation, client, page)
                for n, file in enumerate(options.files)
            ]
    print(
        f"| Milliseconds | {' | '.join(file.name for file in options.files)} |\n|---{'|---' * len(columns)}|"
    )
    for row in columns[0]:
        print(f"| {row} | {' | '.join(f'{column[row]:,.0f}' for column in columns)} |")


if __name__ == "__main__":
    main()
