"""Times find and replace, and a split and a join, in a lecture of 5,000 confirmed segments.

    python -m benchmarks.replacing

Prints the web process's CPU time for each request, and its wall time.
"""

import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.installation import Installation

SEGMENTS = 5000
LECTURE = "\n\n".join(f"Exercise {n} is short, and the answer is on page {n + 7}." for n in range(SEGMENTS))
CONFIRM_ALL = """
from django.db import transaction
from annotation.models import Revision, State, Unit
from annotation.services import editing
units = list(Unit.objects.select_related("segment"))
text = "L'exercice {} est court, et la réponse est à la fin.".format
with transaction.atomic():
    revisions = [Revision(unit=unit, text=text(unit.position), state=State.TRANSLATED) for unit in units]
    editing.apply_all(units[0].translation_id, revisions, None)
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        installation = Installation(Path(home))
        token = installation.add_admin()
        with installation.serving() as site:
            site.process("worker").suspend()  # Drafting would compete for the database.
            client, web = site.client(token, "admin"), site.process("web")
            client.upload(client.create_course("Course"), {"long.txt": LECTURE.encode()})
            installation.run("shell", "--command", CONFIRM_ALL)

            def timed(label: str, method: str, path: str, **options: Any) -> Any:
                cpu, wall = sum(web.cpu_times()[:2]), time.perf_counter()
                reply = client.request(method, f"/api/v1/{path}/", **options).raise_for_status().json()
                cpu, wall = sum(web.cpu_times()[:2]) - cpu, time.perf_counter() - wall
                print(f"{label}: {cpu:.2f} s CPU, {wall:.2f} s wall")
                return reply

            words = {"find": "réponse", "replacement": "solution"}
            found = timed("Preview", "GET", "translations/1/find", params=words)["units"]
            units = [
                {"id": each["id"], "seen": each["seen"], "starts": [each["hits"][0]["start"]]}
                for each in found
            ]
            made = timed("Replace", "POST", "translations/1/replacements", json=words | {"units": units})
            undone = timed("Undo", "POST", f"translations/1/replacements/{made['id']}/undo")
            print(f"Segments changed: {made['changed']}, and put back: {undone['changed']}")
            first, second = timed("Split", "POST", "units/1/split", json={"version": 3, "at": 21})["units"]
            versions = {"version": first["version"], "next_version": second["version"]}
            timed("Join", "POST", "units/1/join", json=versions | {"next_id": second["id"]})


if __name__ == "__main__":
    main()
