"""What open pages cost the web process for each save, and how soon one sees another's move.

python -m benchmarks.live [--pages 20] [--segments 1000]
"""

import argparse
import json
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.installation import Client, Installation, Site

ROUNDS = 30


def listen(site: Site, client: Client, translation: int) -> ClientConnection:
    url = f"{site.url.replace('http', 'ws')}/live/translations/{translation}/0/"
    cookie = {"Cookie": f"sessionid={client.cookies['sessionid']}"}
    return connect(url, origin=Origin(site.url), additional_headers=cookie, proxy=None, max_queue=None)


def wait_for(socket: ClientConnection, kind: str, field: str, value: int) -> None:
    while not any(each[field] == value for each in json.loads(socket.recv(60)).get(kind, [])):
        pass


def cpu_ms_a_save(site: Site, client: Client, units: list[Any], sockets: list[ClientConnection]) -> float:
    """Each save reaches every page before the next is made."""
    web = site.process("web")
    before = sum(web.cpu_times()[:2])
    for unit in units:
        body = {"text": "Bonjour", "state": "translated", "version": 0}
        client.patch(f"/api/v1/units/{unit['id']}/", json=body).raise_for_status()
        for socket in sockets:
            wait_for(socket, "units", "id", unit["id"])
    return float(1000 * (sum(web.cpu_times()[:2]) - before) / len(units))


def move_ms(mover: ClientConnection, watcher: ClientConnection, unit: int) -> float:
    start = time.perf_counter()
    mover.send(json.dumps({"at": unit}))
    wait_for(watcher, "people", "unit", unit)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--segments", type=int, default=1000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        installation = Installation(Path(home))
        tokens = {name: installation.add_admin(name) for name in ("asha", "ravi")}
        site = stack.enter_context(installation.serving())
        asha, ravi = (site.client(token, name) for name, token in tokens.items())
        lecture = "\n\n".join(f"Exercise {n} is on page {n + 7}." for n in range(asked.segments))
        # No model covers Klingon, so no drafts arrive meanwhile.
        asha.upload(asha.create_course("Live", "tlh"), {"week1.txt": lecture.encode()})
        units = asha.units("Live")[:ROUNDS]
        translation = units[0]["translation"]
        pages = [stack.enter_context(listen(site, ravi, translation)) for _ in range(asked.pages)]
        print(
            f"CPU for a save with {asked.pages} pages open: {cpu_ms_a_save(site, asha, units, pages):.0f} ms",
            flush=True,
        )
        mover = stack.enter_context(listen(site, asha, translation))
        delays = [move_ms(mover, pages[0], unit["id"]) for unit in units]
        print(f"A move is seen after {statistics.median(delays):.0f} ms, and at most {max(delays):.0f} ms")


if __name__ == "__main__":
    main()
