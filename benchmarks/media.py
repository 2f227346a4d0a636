"""Uploads a large recording, seeks in it, reads it all, and watches the web process's memory.

    python -m benchmarks.media [--megabytes N]

Needs Chromium on PATH.
"""

import argparse
import io
import random
import re
import statistics
import struct
import tempfile
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.installation import Client, Installation, chromium

SEEKS = 30
LECTURE = b"1\n00:00:01,000 --> 00:00:03,000\nGood morning.\n"
SEEKING = """async (place) => {
  const video = document.querySelector('video'), start = performance.now();
  video.currentTime = place * video.duration;
  await new Promise((resolve) => video.addEventListener('seeked', resolve, { once: true }));
  return performance.now() - start;
}"""


def write_silence(path: Path, size: int) -> None:
    """A sparse WAV."""
    with wave.open(buffer := io.BytesIO(), "wb") as sound:
        sound.setparams((2, 2, 48_000, 0, "NONE", ""))
    header = bytearray(buffer.getvalue())
    struct.pack_into("<I", header, 4, size - 8)
    struct.pack_into("<I", header, len(header) - 4, size - len(header))
    with path.open("wb") as file:
        file.write(header)
        file.truncate(size)


@contextmanager
def watched(web: psutil.Process, label: str) -> Iterator[list[int]]:
    """The caller adds samples of the process's memory."""
    samples, cpu = [web.memory_info().rss], sum(web.cpu_times()[:2])
    yield samples
    growth = (max(samples) - samples[0]) / 1e6
    print(f"{label}: {sum(web.cpu_times()[:2]) - cpu:.1f} s of the server's CPU, {growth:.0f} MB more memory")


def upload(page: Page, web: psutil.Process, path: Path) -> None:
    page.goto("/lectures/1/")
    page.locator("#media-upload input").set_input_files(path)
    with watched(web, "Upload") as samples:
        page.get_by_role("button", name="Send file").click()
        while not page.get_by_role("link", name=path.name).is_visible():
            samples.append(web.memory_info().rss)
            page.wait_for_timeout(200)


def download(client: Client, web: psutil.Process, address: str) -> None:
    with watched(web, "Download") as samples, client.stream("GET", address) as response:
        time.sleep(2)  # As a paused player does.
        samples += [web.memory_info().rss for _ in response.iter_bytes(2**22)]


def seek(page: Page, editor: str) -> None:
    page.goto(editor, wait_until="networkidle")
    page.keyboard.press("Alt+P")
    page.locator("#media[data-form=audio][data-state=stopped]").wait_for()
    places = random.Random(0)
    times = [page.evaluate(SEEKING, places.random()) for _ in range(SEEKS)]
    print(f"Seek in Chromium: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    size = parser.parse_args().megabytes * 10**6
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_silence(recording := Path(folder) / "silence.wav", size)
        installation = Installation(Path(folder) / "home")
        token = installation.add_admin()
        with installation.serving() as site:
            client, web = site.client(token, "admin"), site.process("web")
            editor = client.upload(client.create_course("Media"), {"week1.srt": LECTURE})
            page = client.open_page(chromium(playwright))
            upload(page, web, recording)
            download(client, web, re.findall(r'data-address="(.*?)"', client.get(editor).text)[0])
            seek(page, editor)


if __name__ == "__main__":
    main()
