"""Models from the Hugging Face hub, kept in its usual cache."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import errors
from tqdm import tqdm

from mtengine.backends import layout
from mtengine.backends.engine import Loading
from mtengine.backends.faults import explained, reason
from mtengine.errors import ModelError

TIMEOUT_SECONDS = 8
REFUSALS = {401, 403, 404}


def fetch(name: str, progress: Callable[[Loading], None]) -> Path:
    """The model's folder. The network is used only when the cache lacks it."""
    try:
        return _cached(name) or _download(name, progress)
    except errors.HFValidationError as error:
        raise ModelError(f"“{name}” is neither a folder nor the name of a model on the hub.") from error


def _cached(name: str) -> Path | None:
    for config in (layout.CONFIG, layout.ADAPTER_CONFIG):
        found = huggingface_hub.try_to_load_from_cache(name, config)
        if isinstance(found, str) and not layout.missing(Path(found).parent):
            return Path(found).parent
    return None


def _download(name: str, progress: Callable[[Loading], None]) -> Path:
    sizes = _sizes(name)
    files = layout.needed(sizes)
    if not files:
        raise ModelError(f"{name} has no PyTorch or safetensors weights.")
    sizes = {file: sizes[file] for file in files}
    received = dict.fromkeys(files, 0)

    def report(file: str, done: int, size: int = 0) -> None:
        # Some mirrors list no sizes, so the total grows as each file starts.
        received[file], sizes[file] = done, max(sizes[file], size, done)
        progress(Loading(f"Downloading {name}", sum(received.values()), sum(sizes.values())))

    for file in files:
        report(file, 0)
        with explained(f"The download of {name} failed"):
            path = Path(huggingface_hub.hf_hub_download(name, file, tqdm_class=_meter(partial(report, file))))
        report(file, path.stat().st_size)
    return path.parent


def _sizes(name: str) -> dict[str, int]:
    """Asked first because it fails at once, where a download retries for a long time."""
    try:
        info = huggingface_hub.model_info(name, files_metadata=True, timeout=TIMEOUT_SECONDS)
    except errors.HFValidationError:
        raise
    except Exception as error:
        raise ModelError(_why_not(name, error)) from error
    return {file.rfilename: file.size or 0 for file in info.siblings or ()}


def _why_not(name: str, error: Exception) -> str:
    if isinstance(error, errors.HfHubHTTPError) and error.response.status_code in REFUSALS:
        return (
            f"{name} cannot be downloaded, as the model hub refused it (HTTP {error.response.status_code}). "
            "Give another name or a folder, or set HF_TOKEN for a private model."
        )
    return (
        f"{name} cannot be downloaded, as the model hub did not answer ({reason(error)}). "
        "Check the network, or give a folder that holds the model."
    )


def _meter(report: Callable[[int, int], None]) -> Any:
    """The hub client tells of its progress only to a progress bar."""

    class Meter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO()
            )

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(int(self.n), int(self.total or 0))

    return Meter
