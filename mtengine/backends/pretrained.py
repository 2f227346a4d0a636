"""Opens a Hugging Face folder with transformers. Slow to import, so the engine does it only when it must."""

from pathlib import Path
from typing import Any

import torch
import transformers

from mtengine.backends.faults import explained
from mtengine.errors import ModelError

transformers.logging.disable_progress_bar()
transformers.logging.set_verbosity_error()


def load_tokenizer(folder: Path) -> Any:
    with explained(f"The tokenizer in {folder} cannot be read"):
        return transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


def load_model(folder: Path, dtype: torch.dtype = torch.float32) -> Any:
    with explained(f"The model in {folder} cannot be loaded"):
        model, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            folder, dtype=dtype, trust_remote_code=False, output_loading_info=True
        )
    # transformers fills missing weights with random numbers and carries on.
    if report["missing_keys"]:
        raise ModelError(f"The model in {folder} lacks weights, such as {min(report['missing_keys'])}.")
    return model.eval()
