"""Times the pages, the API and the commands on lectures of several sizes, with the model loaded.

    python -m benchmarks.interfaces FILE...

Each FILE is an English subtitle file. Needs Chromium on PATH.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import Client, Installation, chromium

REPEATS = 7
DOWNLOADS = ("srt", "bilingual-vtt", "docx-side-by-side", "xliff")
IS_READY = "() => document.querySelector('.unit #tools')"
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
    course_path = client.create_course(course)
    page.goto(course_path)
    page.get_by_label("Add lectures").set_input_files(file)

    def preview() -> None:
        page.get_by_role("button", name="Upload").click()
        page.locator(".sentences").wait_for()

    def import_it() -> None:
        page.locator("button.primary").click()
        page.wait_for_function(IS_READY)

    previewed, ready = milliseconds(preview, repeats=1), milliseconds(import_it, repeats=1)
    first_draft = previewed + ready + milliseconds(lambda: page.wait_for_function(HAS_A_DRAFT), repeats=1)
    units, editor, versions = client.drafted_units(course), page.url, count()

    def open_editor() -> None:
        page.goto(editor)
        page.wait_for_function(IS_READY)

    def save() -> None:
        version = next(versions)
        body = {"text": f"Texte {version}", "version": version, "state": "translated"}
        client.patch(f"/api/v1/units/{units[0]['id']}/", json=body).raise_for_status()

    def download(kind: str) -> bytes:
        return client.get(f"{editor}export/?drafts=1&format={kind}").raise_for_status().content

    def bring(name: str, content: bytes) -> None:
        client.upload(course_path, {name: content})

    edited = download("xliff").replace(b"</target>", b" !</target>")
    corrected = file.read_bytes().replace(b" this ", b" that ")
    export = ("export_lectures", "--course", course, "--target", "fr", "--out", "out", "--drafts")
    return {
        "Segments": len(units),
        "Upload to the preview": previewed,
        "Import, until ready to type": ready,
        "Upload to the first draft on screen": first_draft,
        "Open the editor, until ready to type": milliseconds(open_editor),
        "The editor's HTML alone": milliseconds(lambda: client.get(editor).raise_for_status()),
        "Confirm, through the API": milliseconds(save, repeats=50),
        "List all units, through the API": milliseconds(lambda: client.units(course)),
        **{f"Download `{kind}`": milliseconds(partial(download, kind), repeats=3) for kind in DOWNLOADS},
        "Upload an XLIFF with every segment edited": milliseconds(lambda: bring("a.xlf", edited), repeats=1),
        "Upload a corrected transcript": milliseconds(lambda: bring(file.name, corrected), repeats=1),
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
            browser = chromium(playwright)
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
