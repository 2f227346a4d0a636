"""Gives a model a token for every character that its training targets use and its vocabulary lacks."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

import torch

from mtengine.backends.families import Codec
from mtengine.backends.pretrained import load_model, load_tokenizer

NOISE = 0.3
"""Letters that start alike, as `ï` and `í` do, must not start the same."""


def missing(texts: Iterable[str], codec: Codec) -> list[str]:
    vocabulary = codec.vocabulary
    used = set(unicodedata.normalize("NFC", "".join(texts)))
    return sorted(char for char in used if vocabulary.unknown in vocabulary.write(char))


def extend(weights: Path, characters: list[str], codec: Codec, out: Path) -> list[int]:
    """Write the model in `weights`, with tokens for `characters`, as `out`. Returns their ids."""
    model, tokenizer = load_model(weights), load_tokenizer(weights)
    tokenizer.add_tokens(characters)
    ids: list[int] = tokenizer.convert_tokens_to_ids(characters)
    # Spare rows are kept spare: M2M-100's converter counts on finding eight after the last token.
    model.resize_token_embeddings(model.config.vocab_size + len(ids), mean_resizing=False)
    for table in {model.get_input_embeddings().weight, model.get_output_embeddings().weight}:
        # A fresh row's logit is near zero, which in T5 beats every real token's.
        table.data[-len(ids) :] = table.data[-len(ids) - 1]
        for row, char in zip(ids, characters, strict=True):
            start = table.data[_relatives(char, codec)].mean(dim=0)
            table.data[row] = start + NOISE * start.std() * torch.randn_like(start)
    model.save_pretrained(out)
    tokenizer.save_pretrained(out)
    return ids


def _relatives(char: str, codec: Codec) -> list[int]:
    """The known tokens most like `char`: its other case and its bare letter, or else the unknown token."""
    known = codec.vocabulary.ids
    bare = unicodedata.normalize("NFKD", char)[0]
    named = unicodedata.name(char, "").rpartition(" ")[2].lower()  # `oe`, for `œ`
    related = [known[piece] for piece in (char.swapcase(), bare, named) if piece in known]
    return [*related, codec.vocabulary.unknown]
