"""Times keys in the editor, from the key press to the next painted frame, with the network delayed.

    python -m benchmarks.keys FILE [--segments 5100] [--delay 300]

FILE is an English subtitle file with at least that many sentences. Needs Chromium on PATH.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import Installation, chromium
from mtengine import formats, segmentation
from mtengine.cues import Cue, Transcript

PRESSES = 60
# A message that is posted from an animation frame arrives once that frame is painted.
WATCH = """() => {
  window.waits = [];
  addEventListener("keydown", (event) => {
    if (event.key === "Control") return;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => waits.push(performance.now() - event.timeStamp);
    requestAnimationFrame(() => channel.port2.postMessage(0));
  }, true);
}"""


def lecture(file: Path, size: int) -> bytes:
    segments = segmentation.segment(formats.read(file.read_bytes(), file.name).cues, "en")[:size]
    cues = (Cue(each.text.rstrip(".,?!") + ".", each.start_ms, each.end_ms) for each in segments)
    return formats.write(Transcript("srt", tuple(cues)), "srt")


def waits(page: Page, keys: list[str], pause_ms: int) -> str:
    page.evaluate("waits.length = 0")
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(pause_ms)
    found = page.evaluate("waits")
    return f"{statistics.median(found):.0f} | {statistics.quantiles(found, n=20)[-1]:.0f} | {max(found):.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time keys in the editor.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--segments", type=int, default=5100)
    parser.add_argument("--delay", type=int, default=300, help="Milliseconds added to each request.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        installation = Installation(Path(home))
        token = installation.add_admin()
        with installation.serving() as site:
            client = site.client(token, "admin")
            course = client.create_course("Course")
            installation.run("models", "promote", "google-t5/t5-small")
            editor = client.upload(course, {"lecture.srt": lecture(options.file, options.segments)})
            units = client.drafted_units("Course")
            page = client.open_page(chromium(playwright))
            started = time.perf_counter()
            page.goto(f"{editor}#unit-{units[len(units) // 2]['id']}")
            page.locator(".unit.current").wait_for()
            print(f"{len(units):,} segments open in {time.perf_counter() - started:.1f} s.\n")
            slow = {
                "offline": False,
                "latency": options.delay,
                "downloadThroughput": -1,
                "uploadThroughput": -1,
            }
            devtools = page.context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", slow)
            page.wait_for_timeout(2000)
            page.evaluate(WATCH)
            print("| Milliseconds | Median | 95th percentile | Worst |\n|---|---|---|---|")
            print(f"| Confirm and go on | {waits(page, ['Control+Enter'] * PRESSES, 400)} |")
            print(f"| Type a letter | {waits(page, list('voici une traduction ' * 5), 120)} |")


if __name__ == "__main__":
    main()
