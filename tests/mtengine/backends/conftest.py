from contextlib import closing
from functools import cache

import pytest

from mtengine.backends.local import LocalEngine
from tests.mtengine.backends import tiny


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Builds each family once. Gives its folder, and how its own tokenizer encodes a pair."""

    @cache
    def build(family):
        folder = tmp_path_factory.mktemp(family.__name__)
        return folder, tiny.build(family, folder)

    return build


@pytest.fixture(scope="session")
def tiny_t5(tiny_model):
    return tiny_model(tiny.t5)[0]


@pytest.fixture(scope="module")
def engine(model_cache):
    with closing(LocalEngine(model_cache, threads=2)) as engine:
        yield engine
