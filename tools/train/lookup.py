"""Sums of a table's rows, which is most of the network's work."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional


class SumOfRows(torch.autograd.Function):
    """`embedding_bag` with the gradient of `index_select`. Each is several times as quick as the
    other in that direction."""

    @staticmethod
    def forward(context: Any, table: Tensor, indices: Tensor) -> Tensor:
        context.shape, context.indices = table.shape, indices
        bags = indices.T.contiguous()
        return functional.embedding_bag(bags, table.detach().contiguous(), mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        total, gradient = torch.zeros(context.shape), gradients[0].contiguous()
        for indices in context.indices:
            total.index_add_(0, indices, gradient)
        return total, None


def sum_of_rows(table: Tensor, indices: Tensor) -> Tensor:
    """For each column of the indices, the sum of the rows that it names."""
    sums: Tensor = SumOfRows.apply(table, indices)  # type: ignore[no-untyped-call]
    return sums
