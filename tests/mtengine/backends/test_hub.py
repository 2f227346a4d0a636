"""The real hub client, in a process of its own, against a hub that the test runs."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

COMMIT = "a" * 40
SHARDS = ("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors")
NEEDED = {
    "config.json": b"{}",
    "tokenizer.json": b"{ }",
    "model.safetensors.index.json": json.dumps({"weight_map": dict(enumerate(SHARDS))}).encode(),
    SHARDS[0]: b"1" * 5000,
    SHARDS[1]: b"2" * 7000,
}
FILES = NEEDED | {"pytorch_model.bin": b"3", "tf_model.h5": b"4", "onnx/model.onnx": b"5", "custom.py": b"6"}
FETCH = """
import json, sys
from mtengine.backends import hub
from mtengine.errors import ModelError
told = []
try:
    folder = hub.fetch(sys.argv[1], lambda step: told.append([step.message, step.done, step.total]))
    print(json.dumps({"files": sorted(path.name for path in folder.iterdir()), "told": told}))
except ModelError as error:
    print(json.dumps({"error": str(error)}))
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.paths.append(self.path)
        siblings = [{"rfilename": name, "size": self.server.size(content)} for name, content in FILES.items()]
        listing = json.dumps({"id": "school/model", "sha": COMMIT, "siblings": siblings}).encode()
        body = FILES.get(self.path.rpartition("/")[2], listing)
        self.send_response(200 if "school/model" in self.path else 403)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *args):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.paths, server.size = [], len
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(tmp_path):
    def run(name, port):
        kept = {k: v for k, v in os.environ.items() if not k.startswith("HF_") and "proxy" not in k.lower()}
        own = {
            "HF_ENDPOINT": f"http://127.0.0.1:{port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }
        return json.loads(subprocess.check_output([sys.executable, "-c", FETCH, name], env=kept | own))

    return run


def test_only_the_needed_files_are_downloaded_with_progress_in_bytes(hub, fetch):
    result = fetch("school/model", hub.server_port)
    total = sum(map(len, NEEDED.values()))
    assert result["files"] == sorted(NEEDED)
    assert result["told"][0] == ["Downloading school/model", 0, total]
    assert result["told"][-1] == ["Downloading school/model", total, total]
    assert result["told"] == sorted(result["told"])


def test_a_mirror_that_lists_no_sizes_still_gives_progress(hub, fetch):
    hub.size = lambda content: None
    total = sum(map(len, NEEDED.values()))
    assert fetch("school/model", hub.server_port)["told"][-1][1:] == [total, total]


def test_a_model_in_the_cache_needs_no_network(hub, fetch):
    first = fetch("school/model", hub.server_port)
    hub.paths.clear()
    assert fetch("school/model", hub.server_port) == first | {"told": []}
    assert hub.paths == []


def test_an_interrupted_download_is_finished_and_not_trusted(hub, fetch, tmp_path):
    fetch("school/model", hub.server_port)
    next(tmp_path.rglob(SHARDS[1])).unlink()
    assert fetch("school/model", hub.server_port)["files"] == sorted(NEEDED)


def test_a_refused_model_is_explained_after_one_request(hub, fetch):
    assert "refused it (HTTP 403)" in fetch("school/secret", hub.server_port)["error"]
    assert sum("school/secret" in path for path in hub.paths) == 1


def test_an_unreachable_hub_is_explained(fetch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "the model hub did not answer" in fetch("school/model", deaf.getsockname()[1])["error"]
