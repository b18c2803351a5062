"""Makes the same features as `dense.py` from the few distinct rows in a batch, which suits a
processor."""

from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .inputs import CODES, GATES, HAS_STONE, WAYS, along_line, gate_indices, line_indices
from .samples import Batch
from .tables import FEATURES, POINT_PARTS, RANGE, TALLIES, Tables, for_other_side


def distinct(numbers: Tensor, bound: int) -> tuple[Tensor, Tensor]:
    """As `torch.unique` with its inverse, but quicker for small numbers."""
    is_seen = np.zeros(bound, bool)
    is_seen[numbers.numpy()] = True
    seen = np.flatnonzero(is_seen)
    places = np.empty(bound, np.int32)
    places[seen] = np.arange(len(seen))
    return torch.from_numpy(seen), torch.from_numpy(places[numbers.numpy()])


class RowSums(torch.autograd.Function):
    """The gradient of `embedding_bag` is the same sum the other way round. PyTorch's own way to it
    takes seven times as long."""

    @staticmethod
    def forward(context: Any, rows: Tensor, indices: Tensor) -> Tensor:
        context.indices, context.rows = indices.numpy(), len(rows)
        return functional.embedding_bag(indices.T.contiguous(), rows, mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        indices = context.indices
        uses = indices.astype(np.int64, order="C") << 32
        uses |= np.arange(indices.shape[1])
        uses = np.sort(uses.compress(indices.ravel() != 0))
        starts = torch.from_numpy(uses.searchsorted(np.arange(context.rows) << 32))
        columns = torch.from_numpy(uses & 0xFFFFFFFF)
        return functional.embedding_bag(
            columns, gradients[0].contiguous(), starts, mode="sum"
        ), None


def row_sums(rows: Tensor, indices: Tensor) -> Tensor:
    """The sum of the rows that each column of indices names. Row 0 learns nothing."""
    sums: Tensor = RowSums.apply(rows, indices)  # type: ignore[no-untyped-call]
    return sums


def pair_rows(tables: Tables, both_codes: Tensor) -> tuple[Tensor, Tensor]:
    """The rows of the distinct pairs of codes, and which each point has."""
    codes, (own, other) = distinct(both_codes, 2 * CODES)
    pairs, places = distinct(own * len(codes) + other, len(codes) ** 2)
    rows = tables.point_rows(codes)
    others = for_other_side(rows).index_select(0, pairs % len(codes))
    return rows.index_select(0, pairs // len(codes)) + others, places


def features_and_tallies(tables: Tables, batch: Batch) -> tuple[Tensor, Tensor]:
    codes = tables.codes(batch)
    # Code 0 adds nothing.
    is_telling = (codes[0] | codes[1]) > 0
    joined, pairs = pair_rows(tables, codes)
    kept, sent, tallies = torch.split(joined, POINT_PARTS, dim=1)
    sent = sent.relu()

    gates = torch.stack([gate_indices(batch.own, batch.other, way) for way in WAYS])
    kinds, kind = distinct((pairs * GATES + gates) * is_telling, len(sent) * GATES)
    gate_rows = tables.both_gates().index_select(0, kinds % GATES)
    messages = sent.index_select(0, kinds // GATES)[:, None] * gate_rows
    nothing, own = torch.zeros(1, FEATURES), kept + sent * tables.both_echoes()
    rows = [nothing, own, tables.both_lines(), messages.flatten(0, 1)]
    first_own, first_line, first_message, _ = accumulate(len(it) for it in rows)

    owns = (first_own + pairs) * is_telling
    senders = (first_message + RANGE * kind).where(is_telling, -RANGE)
    indices = [owns]
    for way in WAYS:
        lines = line_indices(batch.own, batch.other, way)
        indices.append((first_line + lines) * torch.from_numpy(HAS_STONE[lines.numpy()]))
        padded = functional.pad(senders[way], [RANGE] * 4, value=-RANGE)
        for step in (*range(-RANGE, 0), *range(1, RANGE + 1)):
            indices.append(along_line(padded, RANGE, way, step) + (abs(step) - 1))
    features = row_sums(torch.cat(rows), torch.stack(indices).flatten(1).clamp(min=0))
    tallies = row_sums(torch.cat([torch.zeros(1, TALLIES), tallies.relu()]), owns.flatten(1).T)
    return features.view(len(owns), -1, FEATURES), tallies
