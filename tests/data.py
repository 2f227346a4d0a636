"""The real lectures and corpora, which live beside the checkout and may be absent."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
HF_COURSE = DATA / "lectures" / "hf-course"
T5 = "google-t5/t5-small"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent")
