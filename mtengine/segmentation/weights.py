"""The learnt numbers, and the file that holds them. `learning` rebuilds it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
PATH = Path(__file__).with_name("weights.npz")
LEVELS = 63
"""Word vectors are most of the file, so they are rounded to this many steps either side of zero."""


@dataclass(frozen=True)
class Weights:
    vocabulary: dict[str, int]
    arrays: dict[str, Floats]


@cache
def load() -> Weights:
    with np.load(PATH) as file:
        words = file["words"].tobytes().decode().split("\n")
        arrays = {name: file[name].astype(np.float32) for name in file.files if name != "words"}
    arrays["vectors"] *= arrays.pop("step")
    return Weights({word: row for row, word in enumerate(words)}, arrays)


def save(weights: Weights) -> None:
    vectors = weights.arrays["vectors"]
    step = np.abs(vectors).max(axis=0) / LEVELS
    stored = {name: array.astype(np.float16) for name, array in weights.arrays.items()} | {
        "vectors": (vectors / step).round().astype(np.int8),
        "step": step,
        "words": np.frombuffer("\n".join(weights.vocabulary).encode(), np.uint8),
    }
    np.savez_compressed(PATH, allow_pickle=False, **stored)
