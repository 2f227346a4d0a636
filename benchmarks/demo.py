"""Times the demo's Retrain button, from the click to the verdict on the page.

    python -m benchmarks.demo [--screenshots FOLDER]

Needs Chromium on PATH.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import Installation, eventually


def main() -> None:
    parser = argparse.ArgumentParser(description="Time retraining in the demo.")
    parser.add_argument("--screenshots", type=Path, help="Also save the editor and the Models page here.")
    options = parser.parse_args()

    def photograph(page: Page, name: str) -> None:
        if options.screenshots:
            page.screenshot(path=options.screenshots / f"{name}.png")

    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        installation = Installation(Path(home))
        token = installation.add_admin()
        with installation.serving("demo") as site:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            client = site.client(token, "admin")
            page = client.open_page(browser)
            page.goto("/models/1/")
            started = time.perf_counter()
            page.get_by_role("button", name="Retrain").click()
            outcome = page.locator("#outcome").inner_text(timeout=600_000)
            print(f"{time.perf_counter() - started:.0f} s. {outcome}")
            page.locator("#version-2").wait_for()
            photograph(page, "models")
            eventually(lambda: client.units("Demo course")[-1]["draft_model"] == 2, pause=1)
            page.goto("/translations/6/")
            page.locator("#tools").wait_for()
            for _ in range(3):
                page.keyboard.press("Control+Enter")
            page.get_by_text("3 of").wait_for()
            photograph(page, "editor")


if __name__ == "__main__":
    main()
