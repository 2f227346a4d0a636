"""Times Translingua and Weblate over HTTP, on the same 1,000 cues and the same memory.

    python -m benchmarks.weblate DATA --programs VENV/bin

VENV has `weblate[postgres]` and gunicorn. PostgreSQL's and Redis's programs are on PATH.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path

import httpx

from benchmarks.installation import Installation, eventually
from benchmarks.interfaces import milliseconds
from benchmarks.weblate import peer
from mtengine import formats
from mtengine.corpora import read_pairs
from mtengine.cues import Cue, Transcript

CUES, ENTRIES, CLIENTS, REPEATS = 1000, 100_000, 8, 30
SAVES_A_CLIENT = 20
UNITS = 2 * REPEATS + CLIENTS * SAVES_A_CLIENT
EN_FR = ("--source", "en", "--target", "fr")
Save = Callable[[httpx.Client, int], object]


def lecture(data: Path) -> bytes:
    cues: list[Cue] = []
    for file in sorted((data / "lectures/hf-course/en").iterdir()):
        later = cues[-1].end_ms or 0 if cues else 0
        for cue in formats.read(file.read_bytes(), file.name).cues:
            cues.append(replace(cue, start_ms=later + (cue.start_ms or 0), end_ms=later + (cue.end_ms or 0)))
    return formats.write(Transcript("srt", tuple(cues[:CUES])), "srt")


def write_memory(data: Path, file: Path) -> None:
    """Real pairs, and then pairs made of the halves of two."""
    sets = ("lectures/hf-course", "lectures/nyu-dl", "parallel/python-docs")
    real = [
        (p.source, p.target)
        for name in sets
        for p in read_pairs(data / name / "en-fr.train.tsv.gz", "en", "fr")
    ]
    rows, chance = dict(real), random.Random(0)
    while len(rows) < ENTRIES:
        sides = zip(*chance.sample(real, 2), strict=True)
        words = [(one.split(), other.split()) for one, other in sides]
        source, target = (" ".join(one[: len(one) // 2] + other[len(other) // 2 :]) for one, other in words)
        rows[source] = target
    file.write_text("".join(f"{source}\t{target}\n" for source, target in [("en", "fr"), *rows.items()]))


def saves_a_second(clients: Sequence[httpx.Client], save: Save) -> float:
    def work(number: int) -> None:
        for step in range(SAVES_A_CLIENT):
            save(clients[number], 2 * REPEATS + number * SAVES_A_CLIENT + step)

    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(work, range(CLIENTS)))
    return CLIENTS * SAVES_A_CLIENT / (time.perf_counter() - started)


def timed(action: Callable[[int], object]) -> float:
    """The median, after as many calls to warm every worker up. Each call has a number of its own."""
    numbers = count()
    milliseconds(lambda: action(next(numbers)), REPEATS)
    return milliseconds(lambda: action(next(numbers)), REPEATS)


def text(number: int) -> str:
    return f"Voici la traduction de la phrase numéro {number}."


def of_weblate(weblate: peer.Weblate, subtitles: bytes, memory: Path) -> list[float]:
    weblate.fill_memory(memory)
    path, clients = weblate.add_lecture(subtitles), [weblate.client() for _ in range(CLIENTS)]
    client = clients[0]
    forms = peer.forms(client, path, UNITS)
    weblate.wait_until_idle()
    found = []

    def look_up(number: int) -> None:
        url = f"/js/translate/weblate-translation-memory/{forms[number]['unit_id']}/"
        found.append(bool(client.post(url).raise_for_status().json()["translations"]))

    def save(client: httpx.Client, number: int) -> None:
        peer.save(client, path, forms[number], text(number))

    def open_page(page: str) -> float:
        return timed(lambda _: client.get(f"/{page}/{path}/").raise_for_status())

    opening = min(map(open_page, ("translate", "zen")))
    lookup, saving = timed(look_up), timed(lambda number: save(client, number))
    print(f"Weblate had matches for {sum(found)} of {len(found)} cues.")
    weblate.wait_until_idle()
    return [saving, opening, lookup, saves_a_second(clients, save)]


def of_translingua(installation: Installation, subtitles: bytes, memory: Path) -> list[float]:
    token = installation.add_admin()
    installation.run("import_corpus", memory, *EN_FR, "--split", "train")
    installation.run("shell", "-c", "LanguagePair.objects.update(retrains_itself=False)")
    installation.run("models", "promote", "google-t5/t5-small")
    with installation.serving() as site:
        clients = [site.client(token, "admin") for _ in range(CLIENTS)]
        client, cues, found = clients[0], formats.read(subtitles, "lecture").cues, []
        editor = client.upload(client.create_course("Course"), {"lecture.srt": subtitles})
        units = client.drafted_units("Course")
        for each in clients:  # As the editor calls it.
            del each.headers["Authorization"]
            each.headers.update({"X-CSRFToken": each.cookies["csrftoken"], "X-Editor-User": "1"})

        def look_up(number: int) -> None:
            reply = client.get(f"/api/v1{editor}matches/", params={"q": cues[number].text})
            found.append(bool(reply.raise_for_status().json()["results"]))

        def save(client: httpx.Client, number: int) -> None:
            unit = units[number]
            body = {
                "text": text(number),
                "state": "translated",
                "version": unit["version"],
                "request_id": str(number),
            }
            client.patch(f"/api/v1/units/{unit['id']}/", json=body).raise_for_status()

        eventually(lambda: client.get(f"/api/v1{editor}matches/", params={"q": "a"}).json()["is_complete"])
        opening = timed(lambda _: client.get(editor).raise_for_status())
        lookup, saving = timed(look_up), timed(lambda number: save(client, number))
        print(f"Translingua had matches for {sum(found)} of {len(found)} cues.")
        return [saving, opening, lookup, saves_a_second(clients, save)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Translingua beside Weblate.")
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--programs", type=Path, required=True, help="The bin folder of Weblate's environment."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        weblate, subtitles = peer.Weblate(options.programs.absolute(), Path(folder)), lecture(options.data)
        write_memory(options.data, memory := Path(home) / "memory.tsv")
        with weblate.running():
            theirs = of_weblate(weblate, subtitles, memory)
        ours = of_translingua(Installation(Path(home)), subtitles, memory)
    print("| Action | Weblate | Translingua | Times as fast |\n|---|---|---|---|")
    labels = ("Save, ms", "Open the editor, ms", "Memory lookup, ms", f"Saves a second, {CLIENTS} clients")
    for label, their, our in zip(labels, theirs, ours, strict=True):
        ratio = their / our if label.endswith("ms") else our / their
        print(f"| {label} | {their:.1f} | {our:.1f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
