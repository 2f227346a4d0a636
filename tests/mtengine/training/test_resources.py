import shutil
from types import SimpleNamespace

import pytest
import torch

from mtengine.errors import ModelError
from mtengine.training.resources import GB, Size, check, needs_lora

T5_SMALL, NLLB_600M = Size(60_506_624, 16_449_536), Size(615_073_792, 262_354_944)


@pytest.mark.parametrize(
    ("size", "gigabytes", "lora"), [(T5_SMALL, 2, False), (NLLB_600M, 7, True), (NLLB_600M, 16, False)]
)
def test_lora_is_used_only_when_full_tuning_would_not_fit(size, gigabytes, lora):
    assert needs_lora(size, gigabytes * GB) == lora


def test_a_model_that_cannot_fit_is_refused_with_the_figures():
    with pytest.raises(ModelError, match=r"needs 4\.9 GB of free memory, and there is 2\.0 GB"):
        needs_lora(NLLB_600M, 2 * GB)


def test_a_full_disk_is_found_before_training(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=GB // 2))
    with pytest.raises(ModelError, match=r"needs 1\.0 GB of free disk space, and there is 0\.5 GB"):
        check(T5_SMALL, tmp_path, torch.device("cpu"))
