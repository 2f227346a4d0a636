"""Times the demo's Retrain button, from the click to the verdict on the page.

    python -m benchmarks.demo

Needs Chromium on PATH.
"""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.installation import Installation, chromium


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        installation = Installation(Path(home))
        token = installation.add_admin()
        with installation.serving("demo") as site:
            browser = chromium(playwright)
            client = site.client(token, "admin")
            page = client.open_page(browser)
            page.goto("/models/1/")
            started = time.perf_counter()
            page.get_by_role("button", name="Retrain").click()
            outcome = page.locator("#outcome").inner_text(timeout=600_000)
            print(f"{time.perf_counter() - started:.0f} s. {outcome}")


if __name__ == "__main__":
    main()
