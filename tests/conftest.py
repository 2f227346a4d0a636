import pytest

from benchmarks.installation import Installation


@pytest.fixture(scope="session")
def model_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("model-cache")


@pytest.fixture
def installation(tmp_path, model_cache):
    return Installation(tmp_path / "home", model_cache)
