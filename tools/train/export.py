"""Writes the weights as `src/core/engine/eval/network/weights.rs` reads them."""

import torch
from torch import Tensor

from .model import KERNEL_ONE, LANES, Network

HEADER = b"Wuzi network, version 1".ljust(2 * LANES, b"\0")
# The whole number that stands for 1.
ONE = 1024


def by_pairs(weights: Tensor) -> Tensor:
    """For each sixteen units and each pair of inputs, each unit's two weights."""
    return weights.view(-1, 16, LANES // 2, 2).transpose(1, 2)


@torch.no_grad()
def export(network: Network) -> bytes:
    # A point's message is multiplied by the kernel, and the product has the usual scale.
    point_scales = torch.tensor([1, 1 / KERNEL_ONE]).repeat_interleave(LANES)
    scalars = torch.cat([network.value.bias, network.shares, torch.zeros(LANES - 3)])
    first = network.first.weight / network.standardiser.spread
    sections = [
        network.own() * point_scales,
        network.other() * point_scales,
        network.lines(),
        network.rounded_kernel() * KERNEL_ONE / ONE,
        by_pairs(first),
        network.role_biases - first @ network.standardiser.mean,
        network.hint,
        by_pairs(network.second.weight),
        network.second.bias,
        network.value.weight,
        by_pairs(network.policy.weight),
        network.danger_biases,
        scalars,
    ]
    numbers = (torch.cat([section.flatten() for section in sections]) * ONE).round()
    if numbers.abs().max() >= 1 << 15:
        raise OverflowError("a weight does not fit in 16 bits")
    return HEADER + numbers.numpy().astype("<i2").tobytes()
