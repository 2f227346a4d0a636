"""Weblate as its manual runs it: PostgreSQL, Redis, gunicorn and Celery, all on loopback."""

import html
import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from benchmarks.installation import PASSWORD, eventually
from translingua.listening import free_port

WORKERS = 2 * (os.cpu_count() or 1)
SETTINGS = """
from weblate.settings_example import *
DEBUG, SECRET_KEY, SITE_DOMAIN = False, "benchmark", "127.0.0.1:{web}"
DATA_DIR = "{folder}/data"
CACHE_DIR, MEDIA_ROOT, STATIC_ROOT = (f"{{DATA_DIR}}/{{name}}" for name in ("cache", "media", "static"))
DATABASES["default"].update(PORT={postgres}, NAME="postgres")
CACHES["default"]["LOCATION"] = "redis://127.0.0.1:{redis}/1"
CACHES["avatar"]["LOCATION"] = CACHE_DIR + "/avatar"
CELERY_BROKER_URL = CELERY_RESULT_BACKEND = "redis://127.0.0.1:{redis}"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
ENABLE_AVATARS, LOGGING = False, {{"version": 1}}
SILENCED_SYSTEM_CHECKS += ["otp_webauthn.E010", "otp_webauthn.E031"]
"""
# Its own import takes many minutes over this many. The rest get the scope that it gave the first.
FILL_MEMORY = """
from weblate.lang.models import Language
from weblate.memory.models import Memory, MemoryScope
from django.core.management import call_command
from django.db import connection
import json
rows = [line.rstrip("\\n").split("\\t") for line in open("{file}")][1:]
entry = dict(source="a", target="b", source_language="en", target_language="fr", origin="benchmark")
json.dump([entry | dict(category=1)], open("first.json", "w"))
call_command("import_memory", "first.json")
first = Memory.objects.latest("pk")
same = {{name: getattr(first, name) for name in ("source_language", "target_language", "status")}}
entries = (Memory(source=s, target=t, origin="benchmark", **same) for s, t in rows)
made = Memory.objects.bulk_create(entries, 2000)
scope = MemoryScope.objects.filter(memory=first).values()[0]
scopes = (MemoryScope(**scope | dict(id=None, memory_id=m.pk)) for m in made)
MemoryScope.objects.bulk_create(scopes, 2000)
connection.cursor().execute("VACUUM ANALYZE")
"""
FIELD = re.compile(r'name="(unit_id|checksum|contentsum|translationsum)" value="([^"]*)"')


class Weblate:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs, self.folder = programs, folder
        self.ports = {name: free_port() for name in ("web", "postgres", "redis")}
        self.environment = os.environ | {"DJANGO_SETTINGS_MODULE": "peer_settings", "PYTHONPATH": str(folder)}

    def manage(self, *arguments: str) -> str:
        line = [str(self.programs / "weblate"), *arguments]
        return subprocess.check_output(line, env=self.environment, cwd=self.folder, text=True)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Sets Weblate up in its folder, which must be empty."""
        data, ports = self.folder / "postgres", self.ports
        owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        self.folder.chmod(0o755)
        data.mkdir()
        if owner:
            shutil.chown(data, owner)
        initdb = ["initdb", "-U", "weblate", "-E", "UTF8", "-A", "trust", str(data)]
        subprocess.run(initdb, user=owner, cwd=data, check=True, stdout=subprocess.DEVNULL)
        (self.folder / "peer_settings.py").write_text(SETTINGS.format(folder=self.folder, **ports))
        with ExitStack() as stack, (self.folder / "log").open("w") as log:

            def start(*line: object, user: str | None = None) -> None:
                process = subprocess.Popen(
                    list(map(str, line)),
                    env=self.environment,
                    cwd=self.folder,
                    user=user,
                    stdout=log,
                    stderr=log,
                )
                stack.callback(process.wait)
                stack.callback(process.terminate)

            start("postgres", "-D", data, "-p", ports["postgres"], "-k", "", "-h", "127.0.0.1", user=owner)
            start("redis-server", "--port", ports["redis"], "--bind", "127.0.0.1", "--save", "")
            self.manage("migrate", "--noinput")
            self.manage("collectstatic", "--noinput")
            self.manage("createadmin", "--password", PASSWORD)
            queues = "celery,notify,memory,translate"
            start(self.programs / "celery", "-A", "weblate.utils", "worker", "-c", 1, "-Q", queues)
            address = f"127.0.0.1:{ports['web']}"
            start(self.programs / "gunicorn", "--preload", "-w", WORKERS, "-b", address, "weblate.wsgi")
            eventually(self._is_up, seconds=300, pause=1)
            yield

    def fill_memory(self, file: Path) -> None:
        self.manage("shell", "-c", f"exec({FILL_MEMORY.format(file=file)!r}, {{}})")

    def client(self) -> httpx.Client:
        client = self._anonymous()
        token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', client.get("/accounts/login/").text)[0]
        form = {"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": token}
        page = client.post("/accounts/login/", data=form, follow_redirects=True)
        client.headers["X-CSRFToken"] = re.findall(r'csrfmiddlewaretoken" value="(\w+)', page.text)[0]
        return client

    def add_lecture(self, subtitles: bytes) -> str:
        """Returns the path of its French translation."""
        key = "from weblate.auth.models import User; print(User.objects.get(username='admin').auth_token.key)"
        api, slug = self._anonymous(), f"p{int(time.time())}"
        api.headers["Authorization"] = f"Token {self.manage('shell', '-c', key).split()[-1]}"
        names = {"name": slug, "slug": slug}
        _checked(api.post("/api/projects/", data=names | {"web": "https://example.com/"}))
        component = names | {"file_format": "srt", "new_lang": "add"}
        _checked(
            api.post(
                f"/api/projects/{slug}/components/", data=component, files={"docfile": ("en.srt", subtitles)}
            )
        )
        source = f"/api/translations/{slug}/{slug}/en/"
        eventually(lambda: api.get(source).json().get("total"), seconds=600, pause=1)
        _checked(api.post(f"/api/components/{slug}/{slug}/translations/", data={"language_code": "fr"}))
        eventually(lambda: api.get(source.replace("/en/", "/fr/")).json().get("total"), seconds=600, pause=1)
        return f"{slug}/{slug}/fr"

    def wait_until_idle(self) -> None:
        def waiting(queue: str) -> int:
            return int(subprocess.check_output(["redis-cli", "-p", str(self.ports["redis"]), "llen", queue]))

        eventually(lambda: not any(map(waiting, ("celery", "notify", "memory"))), seconds=600, pause=1)
        time.sleep(3)

    def _anonymous(self) -> httpx.Client:
        return httpx.Client(base_url=f"http://127.0.0.1:{self.ports['web']}", timeout=600, trust_env=False)

    def _is_up(self) -> bool:
        with suppress(httpx.TransportError):
            return self._anonymous().get("/healthz/").is_success
        return False


def forms(client: httpx.Client, path: str, count: int) -> list[dict[str, str]]:
    """The hidden fields that the first `count` units' forms carry."""
    found: list[dict[str, str]] = []
    while len(found) < count:
        page = _checked(client.get(f"/js/zen/{path}/", params={"offset": len(found) + 1})).text
        units = [dict(FIELD.findall(html.unescape(form))) for form in page.split("<form")]
        if not (units := [unit for unit in units if "contentsum" in unit]):
            raise RuntimeError("Weblate's page has no forms")
        found += units
    return found[:count]


def save(client: httpx.Client, path: str, form: dict[str, str], text: str) -> None:
    """As its Zen editor saves, which is its lightest way."""
    reply = _checked(client.post(f"/js/save-zen/{path}/", data=form | {"target_0": text})).json()
    if reply["translationsum"] in ("", form["translationsum"]):
        raise RuntimeError(f"Weblate did not save: {reply}")


def _checked(response: httpx.Response) -> httpx.Response:
    if not response.is_success:
        raise RuntimeError(f"{response.url} answered {response.status_code}: {response.text[:500]}")
    return response
