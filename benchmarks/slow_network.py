"""Times the editor's opening on a slow line, with an empty cache and then a full one.

    python -m benchmarks.slow_network FILE --text CORPUS

FILE is an English subtitle file. Its segments are filled with real text from CORPUS, a TSV with a column
for each language, as an empty translation would need no font. Needs Chromium on PATH.
"""

import argparse
import csv
import gzip
import tempfile
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import Client, Installation, chromium

LINE = {"offline": False, "latency": 300, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
SAMPLES = {
    "fr": "Le modèle apprend à partir des données, puis nous mesurons son erreur.",
    "hi": "मॉडल आँकड़ों से सीखता है, फिर हम उसकी त्रुटि मापते हैं।",
    "ur": "ماڈل اعداد و شمار سے سیکھتا ہے، پھر ہم اس کی غلطی ناپتے ہیں۔",
}
OPENING = """async () => {
  while (!document.querySelector('.unit #tools')) await new Promise(requestAnimationFrame);
  const ready = performance.now();
  await document.fonts.ready;
  const fetched = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]
    .filter((each) => each.transferSize);
  return {
    'Ready to type, s': ready / 1000,
    'With fonts, s': performance.now() / 1000,
    'Requests': fetched.length,
    'Kilobytes': fetched.reduce((sum, each) => sum + each.transferSize, 0) / 1000,
  };
}"""


def words(corpus: Path | None, language: str) -> list[str]:
    if corpus is None:
        return SAMPLES[language].split()
    with (gzip.open if corpus.suffix == ".gz" else open)(corpus, "rt", encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [word for row in rows for word in row[language].split()]


def translated(client: Client, file: Path, language: str, text: list[str]) -> str:
    """Returns the editor's path."""
    path = client.upload(client.create_course(language, language), {file.name: file.read_bytes()})
    supply = cycle(text)
    for unit in client.units(language):
        filling = " ".join(next(supply) for _ in unit["source"].split())
        body = {"text": filling, "version": unit["version"], "state": "translated"}
        client.patch(f"/api/v1/units/{unit['id']}/", json=body).raise_for_status()
    return path


def measure(page: Page, path: str) -> dict[str, float]:
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", LINE)

    def opening() -> dict[str, float]:
        page.goto("about:blank")
        page.goto(path, wait_until="commit")
        return dict(page.evaluate(OPENING))

    figures = opening() | {"Again, with fonts, s": opening()["With fonts, s"]}
    figures["Segments"] = page.locator(".unit").count()
    page.context.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the editor's opening at 400 kbit/s and 300 ms.")
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "--text", type=Path, help="By default one sentence repeats, which compresses too well."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        installation = Installation(Path(home))
        token = installation.add_admin()
        with installation.serving_pages() as site:
            client = site.client(token, "admin")
            browser = chromium(playwright)
            paths = [translated(client, options.file, each, words(options.text, each)) for each in SAMPLES]
            columns = [measure(client.open_page(browser), path) for path in paths]
    print(f"| | {' | '.join(SAMPLES)} |\n|---{'|---' * len(columns)}|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(f'{round(column[row], 1):g}' for column in columns)} |")


if __name__ == "__main__":
    main()
