"""Trains the few rows of the embeddings that the data uses, and leaves the rest frozen."""

from collections.abc import Collection, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# Steps are a share of the embeddings' own spread, which is hundreds of times wider in T5 than in Marian.
KNOWN_STEP, NEW_STEP = 2e-4, 1e-2
MAX_KNOWN_ROWS = 2048


class Embeddings(nn.Module):
    """Stands in for a model's output layer, and adds what it learns to the input layers too.

    A gradient and optimiser state for the whole table would cost more than the decoder does.
    """

    ids: Tensor
    places: Tensor
    step_sizes: Tensor
    table: Tensor
    bias: Tensor | None

    def __init__(
        self, model: Any, commonest: Sequence[int], new: Collection[int], dtype: torch.dtype
    ) -> None:
        super().__init__()
        output = model.get_output_embeddings().weight
        lookups = list(
            dict.fromkeys(stack.embed_tokens for stack in (model.get_encoder(), model.get_decoder()))
        )
        self._originals = [output, *{lookup.weight for lookup in lookups} - {output}]
        for weight in (*self._originals, model.get_input_embeddings().weight):
            weight.requires_grad_(False)
        trained = {*commonest[:MAX_KNOWN_ROWS], *new}
        # The trained rows come first, so that they are one slice of the table.
        order = torch.tensor([*sorted(trained), *(row for row in range(len(output)) if row not in trained)])
        steps = torch.tensor([[NEW_STEP if row in new else KNOWN_STEP] for row in sorted(trained)])
        bias = getattr(model, "final_logits_bias", None)
        self.register_buffer("ids", order[: len(trained)])
        self.register_buffer("places", order.argsort())
        self.register_buffer("step_sizes", torch.stack([steps * t[self.ids].std() for t in self._originals]))
        self.register_buffer("table", output.to(dtype)[order])
        self.register_buffer("bias", None if bias is None else bias[0, order].to(dtype))
        self.offsets = nn.Parameter(torch.zeros(len(self._originals), len(trained), output.shape[1]))
        for lookup in lookups:
            lookup.register_forward_hook(self._on_lookup)

    def loss(self, states: Tensor, labels: Tensor) -> Tensor:
        """The summed cross-entropy of `labels`, given the decoder's state before each."""
        trained, frozen = self.table[: len(self.ids)] + self._changes()[0], self.table[len(self.ids) :]
        logits = torch.cat([functional.linear(states, trained), functional.linear(states, frozen)], dim=1)
        if self.bias is not None:
            logits = logits + self.bias
        return functional.cross_entropy(logits, self.places[labels], reduction="sum")

    def merge(self) -> None:
        """Write what was learnt into the model's own tables."""
        for table, change in zip(self._originals, self._changes().detach(), strict=True):
            table.data.index_add_(0, self.ids, change.to(table.dtype))

    def _changes(self) -> Tensor:
        # Adam's steps ignore the gradient's scale, so this gives each row a learning rate of its own.
        return self.offsets * self.step_sizes

    def _on_lookup(self, lookup: Any, inputs: tuple[Any, ...], found: Tensor) -> Tensor:
        which = next(index for index, table in enumerate(self._originals) if table is lookup.weight)
        changes = functional.pad(self._changes()[which], (0, 0, 0, 1))
        change = functional.embedding(self.places[inputs[0]].clamp(max=len(self.ids)), changes)
        scale: float = getattr(lookup, "embed_scale", 1.0)
        return found + change * scale
