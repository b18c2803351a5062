"""Tables of rows, and quick ways to look many up."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

EVERY_ROW = slice(None)


def distinct(numbers: NDArray[np.int32], bound: int) -> tuple[Tensor, NDArray[np.int32]]:
    """As `np.unique` with its inverse, but quicker for small numbers."""
    is_seen = np.zeros(bound, bool)
    is_seen[numbers] = True
    seen = np.flatnonzero(is_seen)
    places = np.empty(bound, np.int32)
    places[seen] = np.arange(len(seen))
    return torch.from_numpy(seen), places[numbers]


class Table(nn.Module):
    """Rows that are sums of shared parts, added to those of the network that a fit started from."""

    base: Tensor

    def __init__(self, groups: NDArray[np.int64], width: int, scale: float) -> None:
        super().__init__()
        self.groups = torch.from_numpy(groups).view(len(groups), -1)
        self.parts = nn.Parameter(torch.zeros(int(groups.max()) + 1, width))
        self.scale = scale
        self.register_buffer("base", torch.zeros(len(groups), width))

    def forward(self, indices: Tensor | slice = EVERY_ROW) -> Tensor:
        groups = self.groups[indices]
        rows, places = groups.nonzero(as_tuple=True)
        parts = self.parts.index_select(0, groups[rows, places])
        return self.base[indices].index_add(0, rows, parts, alpha=self.scale)


class RowSums(torch.autograd.Function):
    """The gradient of `embedding_bag` is the same sum the other way round. PyTorch's own way to it
    takes seven times as long."""

    @staticmethod
    def forward(context: Any, rows: Tensor, indices: NDArray[np.int32]) -> Tensor:
        context.indices, context.rows = indices, len(rows)
        return functional.embedding_bag(torch.from_numpy(indices.T.copy()), rows, mode="sum")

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


def row_sums(rows: Tensor, indices: NDArray[np.int32]) -> Tensor:
    """The sum of the rows that each column of indices names. Row 0 learns nothing."""
    sums: Tensor = RowSums.apply(rows, indices)  # type: ignore[no-untyped-call]
    return sums
