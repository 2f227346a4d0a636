"""A model's tokenizer files, read without transformers, which takes seconds to import."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import sentencepiece
from tokenizers import Tokenizer

from mtengine.backends import codes
from mtengine.backends.faults import explained
from mtengine.backends.spelling import GAP
from mtengine.errors import ModelError

Splitter = Callable[[str], list[str]]

SPACE = "▁"
# Markers and language codes: the model's to read, never part of anyone's text.
CONTROL = re.compile(r"</?\w[\w-]*>|>>\w+<<|__[a-z]{2,3}__|[a-z]{3}_[A-Z][a-z]{3}|[a-z]{2}_[A-Z]{2}")
BYTE = re.compile(r"<0x([0-9A-F]{2})>")


class Vocabulary:
    def __init__(
        self, folder: Path, ids: dict[str, int], split_source: Splitter, split_target: Splitter
    ) -> None:
        self.folder = folder
        self.ids = ids
        self.pieces = {number: piece for piece, number in ids.items()}
        self.unknown = ids["<unk>"]
        self.end = ids["</s>"]
        self.controls = frozenset(p for p in ids if CONTROL.fullmatch(p) and not BYTE.fullmatch(p))
        self._split_source = split_source
        self._split_target = split_target

    @staticmethod
    def load(folder: Path) -> "Vocabulary":
        with explained(f"The tokenizer in {folder} cannot be read"):
            return _load(folder)

    def read(self, text: str) -> list[int]:
        return self._numbered(self._split_source(text))

    def write(self, text: str) -> list[int]:
        return self._numbered(self._split_target(text))

    def spelt(self, ids: Iterable[int]) -> list[str]:
        return [self.pieces[number] for number in ids]

    def text(self, ids: Iterable[int]) -> str:
        """An unknown token leaves a `GAP`."""
        pieces = (GAP if number == self.unknown else self.pieces.get(number, "") for number in ids)
        data = b"".join(_bytes(piece) for piece in pieces if piece not in self.controls)
        return " ".join(data.decode(errors="ignore").replace(SPACE, " ").split())

    def _numbered(self, pieces: list[str]) -> list[int]:
        """Spelling finds the letters added by training, and keeps a typed `</s>` from ending the text."""
        ids = []
        for piece in pieces:
            if piece in self.ids and piece not in self.controls:
                ids.append(self.ids[piece])
            else:
                ids.extend(self.ids.get(char, self.unknown) for char in piece)
        return ids


def read_json(path: Path) -> dict[str, Any]:
    """Empty when the file is absent, as most of a tokenizer's files may be."""
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _bytes(piece: str) -> bytes:
    byte = BYTE.fullmatch(piece) if piece.startswith("<") else None
    return bytes.fromhex(byte[1]) if byte else piece.encode()


def _load(folder: Path) -> Vocabulary:
    if (folder / "source.spm").is_file():
        return _from_sentencepiece(folder, "source.spm", "target.spm")
    if (folder / "vocab.json").is_file() and (folder / "sentencepiece.bpe.model").is_file():
        return _from_sentencepiece(folder, "sentencepiece.bpe.model", "sentencepiece.bpe.model", codes.M2M100)
    if (folder / "tokenizer.json").is_file():
        return _from_tokenizers(folder, read_json(folder / "tokenizer.json"))
    from mtengine.backends.pretrained import load_tokenizer

    return _from_tokenizers(folder, json.loads(load_tokenizer(folder).backend_tokenizer.to_str()))


def _from_tokenizers(folder: Path, definition: dict[str, Any]) -> Vocabulary:
    added = {token["content"]: token["id"] for token in definition["added_tokens"]}
    # The library cuts the text at each added token and starts a new word after it: `cœur` becomes `cœ ur`.
    bare: dict[str, Any] = dict.fromkeys(("post_processor", "truncation", "padding")) | {"added_tokens": []}
    tokenizer = Tokenizer.from_str(json.dumps(definition | bare))
    ids = tokenizer.get_vocab() | added

    def split(text: str) -> list[str]:
        encoding = tokenizer.encode(text)
        return [
            text[start:end].strip() if piece == "<unk>" else piece
            for piece, (start, end) in zip(encoding.tokens, encoding.offsets, strict=True)
        ]

    return Vocabulary(folder, ids, split, split)


def _from_sentencepiece(
    folder: Path, source_file: str, target_file: str, languages: Sequence[str] = ()
) -> Vocabulary:
    settings = read_json(folder / "tokenizer_config.json")
    if settings.get("separate_vocabs"):
        raise ModelError(f"{folder} has separate source and target vocabularies, which is not supported.")
    ids = read_json(folder / "vocab.json")
    # M2M-100's language tokens follow its vocabulary, and its published files do not number them.
    ids |= {f"__{code}__": number for number, code in enumerate(languages, len(ids))}
    ids |= read_json(folder / "added_tokens.json")
    ids |= {token["content"]: int(n) for n, token in settings.get("added_tokens_decoder", {}).items()}
    return Vocabulary(folder, ids, _splitter(folder / source_file), _splitter(folder / target_file))


def _splitter(path: Path) -> Splitter:
    processor = sentencepiece.SentencePieceProcessor(model_file=str(path))
    return lambda text: list(processor.encode(text, out_type=str))
