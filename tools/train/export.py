"""Writes the weights as `src/core/engine/eval/network/weights.rs` reads them."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .inputs import CODES
from .model import Network
from .tables import FEATURES, GATE_ONE, ROW_ONE

HEADER = b"Wuzi network, version 4".ljust(128, b"\0")
# The whole numbers that stand for 1 in a feature, in a unit and in a layer's weight.
FEATURE_ONE = ROW_ONE * GATE_ONE
ONE = 512
WEIGHT_ONE = 1024
TABLE_ROWS = 4096


def whole(numbers: Tensor, one: int, kind: str = "<i2") -> bytes:
    rounded = (numbers * one).round()
    if rounded.abs().max() > np.iinfo(np.dtype(kind)).max:
        raise OverflowError("a weight is too large")
    return rounded.cpu().numpy().astype(kind).tobytes()


def point_tables(rows: Tensor) -> bytes:
    """For a side that cannot foul and for one that can."""
    halves = rows.view(2, CODES, -1)
    return whole(functional.pad(halves, (0, 0, 0, TABLE_ROWS - CODES)), ROW_ONE, "i1")


def layer(weights: Tensor) -> bytes:
    """For each sixteen units and each pair of inputs, each unit's two weights."""
    return whole(weights.view(len(weights) // 16, 16, -1, 2).transpose(1, 2), WEIGHT_ONE)


@torch.no_grad()
def export(network: Network) -> bytes:
    first = network.first.weight / network.standardiser.spread
    scalars = torch.cat([network.value.bias, network.doubts.bias, network.policy_share])
    sections = [
        HEADER,
        point_tables(network.tables.point_rows()),
        whole(network.tables.both_lines(), FEATURE_ONE),
        whole(network.tables.both_gates(), GATE_ONE),
        whole(network.tables.both_echoes(), GATE_ONE),
        layer(first),
        layer(network.second.weight),
        layer(network.policy.weight),
        whole(network.value.weight, WEIGHT_ONE),
        whole(network.doubts.weight, WEIGHT_ONE),
        whole(network.role_biases - first @ network.standardiser.mean, ONE),
        whole(network.danger_biases, ONE),
        whole(network.second.bias, ONE),
        whole(network.policy_biases, ONE),
        whole(functional.pad(scalars, (0, FEATURES - len(scalars))), ONE),
    ]
    return b"".join(sections)
