import pytest
from rest_framework.test import APIClient

from annotation.services import corpus


@pytest.fixture
def remember(course, tmp_path, django_capture_on_commit_callbacks):
    """Imports English and French pairs as a file."""

    def add(*pairs, name="old.tsv", pool=course.pool, split=""):
        path = tmp_path / name
        path.write_text(
            "".join(f"{source}\t{target}\n" for source, target in [("en", "fr"), *pairs]), "utf-8"
        )
        with django_capture_on_commit_callbacks(execute=True):
            corpus.import_pairs(pool=pool, source="en", target="fr", path=path, split=split)

    return add


@pytest.fixture
def api():
    def signed_in(user):
        client = APIClient()
        client.force_authenticate(user)
        return client

    return signed_in
