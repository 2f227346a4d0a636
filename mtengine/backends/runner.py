"""Raw decoding in batches: no protection, no sentence splitting and no retries."""

import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import ctranslate2

from mtengine.backends import devices
from mtengine.backends.families import Codec
from mtengine.backends.faults import explained, reason
from mtengine.backends.store import Prepared
from mtengine.errors import ModelError

logger = logging.getLogger(__name__)

MIN_BATCH_TOKENS = 256  # Each step reads all the weights, so a smaller batch is hardly quicker.
CPU_BATCH_TOKENS = 2048
GPU_BATCH_TOKENS = 8192
MAX_OUTPUT_TOKENS = 500  # Marian has 512 positions.


@dataclass(frozen=True, slots=True)
class Decoding:
    beam_size: int = 1
    top_k: int = 1
    """Above 1, each token is sampled from this many of the likeliest."""
    temperature: float = 1.0
    repetition_penalty: float = 1.0
    no_repeat_ngram_size: int = 0
    forbid_unknown: bool = False


GREEDY = Decoding()


def output_limit(sources: Sequence[list[int]]) -> int:
    """Generous, since a language that the vocabulary was not made for takes several tokens a word."""
    return min(4 * max(map(len, sources)) + 10, MAX_OUTPUT_TOKENS)


class Runner(ABC):
    """A loaded model. Several threads may use it at once."""

    cores: devices.Cores
    batch_tokens: int

    @abstractmethod
    def run(self, codec: Codec, sources: Sequence[list[int]], decoding: Decoding) -> list[list[int]]:
        """One batch. An output that the length limit cut short lacks the end token."""

    def translate(self, codec: Codec, texts: Sequence[str], decoding: Decoding = GREEDY) -> list[str]:
        """Any number of texts, exactly as given, on all the cores."""
        sources = [codec.source_ids(text) for text in texts]
        outputs: dict[int, list[int]] = {}

        def run(group: list[int]) -> None:
            outputs.update(zip(group, self.run(codec, [sources[i] for i in group], decoding), strict=True))

        with ThreadPoolExecutor(self.cores.lanes) as pool:
            list(pool.map(run, self.batches([len(source) for source in sources])))
        return [codec.decode(outputs[index]) for index in range(len(texts))]

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        """Indices grouped by length, in even batches and longest first, so that the lanes finish together."""
        rounds = sum(lengths) // (self.batch_tokens * self.cores.lanes) + 1
        budget = max(sum(lengths) / (rounds * self.cores.lanes), MIN_BATCH_TOKENS)
        batch: list[int] = []
        tokens = 0
        for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
            batch.append(index)
            tokens += lengths[index]
            if tokens >= budget:
                yield batch
                batch, tokens = [], 0
        if batch:
            yield batch


class ConvertedRunner(Runner):
    """CTranslate2: half precision on a GPU that works, else int8 on the CPU."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.cores = devices.Cores.share(threads)
        with explained(f"CTranslate2 cannot load {folder}"):
            self._translator = self._on_gpu(folder) or self._on_cpu(folder)
        self.device: str = self._translator.device
        self.batch_tokens = CPU_BATCH_TOKENS if self.device == "cpu" else GPU_BATCH_TOKENS

    def run(self, codec: Codec, sources: Sequence[list[int]], decoding: Decoding) -> list[list[int]]:
        vocabulary = codec.vocabulary
        prefix = [vocabulary.pieces[number] for number in codec.target_prefix]
        with explained("The model failed while translating"):
            results = self._translator.translate_batch(
                [[vocabulary.pieces[number] for number in source] for source in sources],
                target_prefix=[prefix] * len(sources) if prefix else None,
                beam_size=decoding.beam_size,
                sampling_topk=decoding.top_k,
                sampling_temperature=decoding.temperature,
                repetition_penalty=decoding.repetition_penalty,
                no_repeat_ngram_size=decoding.no_repeat_ngram_size,
                max_input_length=0,
                max_decoding_length=output_limit(sources),
                disable_unk=decoding.forbid_unknown,
                return_end_token=True,
            )
        return [[vocabulary.ids.get(piece, vocabulary.unknown) for piece in r.hypotheses[0]] for r in results]

    def _on_cpu(self, folder: Path) -> ctranslate2.Translator:
        return ctranslate2.Translator(
            str(folder),
            compute_type="int8_float32",
            inter_threads=self.cores.lanes + 1,  # One spare, for the scheduler's urgent batches.
            intra_threads=self.cores.threads_per_lane,
        )

    def _on_gpu(self, folder: Path) -> ctranslate2.Translator | None:
        if not devices.has_gpu():
            return None
        try:
            translator = ctranslate2.Translator(
                str(folder), device="cuda", compute_type=_gpu_precision(folder), inter_threads=2
            )
            # A missing cuBLAS shows only at the first product of matrices.
            translator.translate_batch([["</s>"]], max_decoding_length=2)
        except (RuntimeError, ValueError) as error:
            logger.warning("The GPU cannot run %s, so the CPU will: %s", folder, reason(error))
            return None
        return translator


def _gpu_precision(folder: Path) -> str:
    # T5's activations, and so MADLAD's, overflow float16.
    is_t5 = "T5" in json.loads((folder / "config.json").read_bytes()).get("loader", "")
    half = "bfloat16" if is_t5 else "float16"
    return half if half in ctranslate2.get_supported_compute_types("cuda") else "float32"


def open_runner(prepared: Prepared, threads: int | None = None) -> Runner:
    """CTranslate2 where it can, else transformers."""
    if prepared.converted:
        try:
            return ConvertedRunner(prepared.converted, threads)
        except ModelError as error:
            logger.warning("%s. transformers will run it, more slowly.", error)
    from mtengine.backends.torch_runner import TorchRunner

    return TorchRunner(prepared.weights, threads)
