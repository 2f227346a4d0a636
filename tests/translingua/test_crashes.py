"""SIGKILL loses no acknowledged edit, leaves no half-written model and strands no job."""

import sqlite3
import threading
from contextlib import closing, suppress
from itertools import count

import httpx
import pytest

from benchmarks.installation import eventually
from tests.data import T5
from tests.samples import DEMO_PAIRS, numbered, srt

EN_FR = ("--source", "en", "--target", "fr")
TRAINER = "mtengine.training.child"


def query(installation, sql):
    with closing(sqlite3.connect(installation.home / "translingua.sqlite3", timeout=30)) as database:
        return database.execute(sql).fetchall()


def retrain_job(installation, condition):
    sql = f"SELECT attempt FROM annotation_job WHERE kind = 'retrain' AND {condition}"
    return eventually(lambda: query(installation, sql), seconds=240)[0][0]


def drafted(installation):
    return query(installation, "SELECT count(draft_model_id) FROM annotation_unit")[0][0]


@pytest.fixture
def token(installation):
    installation.run("import_corpus", DEMO_PAIRS, *EN_FR)
    installation.run("models", "promote", T5)
    installation.run("shell", "-c", "LanguagePair.objects.update(retrains_itself=False)")
    return installation.add_admin()


def test_killing_each_process_during_saves_and_a_prefill(installation, token):
    acknowledged, stopping = {}, threading.Event()

    def keep_saving(client, units):
        for number in count():
            unit = units[number % len(units)]
            url = f"/api/v1/units/{unit['id']}/"
            with suppress(httpx.TransportError):
                body = {
                    "text": f"Texte {number}",
                    "version": client.get(url).json()["version"],
                    "state": "translated",
                }
                acknowledged[body["text"]] = client.patch(url, json=body).status_code
            if stopping.wait(0.02):
                return

    with installation.serving() as site:
        client = site.client(token, "admin")
        client.upload(client.create_course("Long"), {"long.srt": srt(numbered(1200))})
        typist = threading.Thread(target=keep_saving, args=[site.client(token), client.units("Long")[:20]])
        typist.start()
        try:
            for name in ("engine", "worker", "web"):
                so_far = drafted(installation)
                eventually(lambda so_far=so_far: drafted(installation) > so_far)
                site.process(name).kill()
                assert drafted(installation) < 1200
            eventually(lambda: drafted(installation) == 1200, seconds=240)
        finally:
            stopping.set()
            typist.join()
        eventually(lambda: query(installation, "SELECT state FROM annotation_job") == [("done",)])
    assert set(acknowledged.values()) == {200}
    assert set(acknowledged) <= {
        text for (text,) in query(installation, "SELECT text FROM annotation_revision")
    }


def test_killing_a_command_then_a_worker_during_training(installation, token):
    training = "state = 'running' AND curve != '[]'"
    with installation.started("retrain", *EN_FR, "--minutes", 0.5, "--recipe", "direct") as command:
        retrain_job(installation, training)
        command.kill()
    with installation.serving() as site:
        retrain_job(installation, "attempt = 2")
        trainer = site.process(TRAINER)
        site.process("worker").kill()
        eventually(lambda: not trainer.is_running() or trainer.status() == "zombie", seconds=20)
        assert retrain_job(installation, "state = 'done'") == 3
        eventually(lambda: not list((installation.home / "scratch").iterdir()))
    folders = query(installation, "SELECT folder FROM annotation_modelversion WHERE number > 1")
    assert [(folder.name,) for folder in (installation.home / "models").iterdir()] == folders
    (installation.home / "line.txt").write_text("The house is small.\n")
    assert "maison" in installation.run("translate", "line.txt", *EN_FR, "--model", "v2", "--lines")
