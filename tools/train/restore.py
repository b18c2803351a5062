"""Reads what `export.py` wrote, so that training can go on without the games that came before."""

from io import BytesIO
from itertools import islice
from math import prod

import numpy as np
import torch
from torch import Tensor, nn

from .export import FEATURE_ONE, HEADER, ONE, TABLE_ROWS, WEIGHT_ONE
from .inputs import CODES, GATES, LINES
from .model import Network
from .samples import Samples, batch_of
from .tables import FEATURES, GATE_ONE, HALF, POINT_PARTS, RANGE, ROW_ONE

STANDARDISER_BATCHES = 100


def restore(weights: bytes, samples: Samples) -> Network:
    """The samples only set the scale on which the first layer learns."""
    network, file = Network(), BytesIO(weights)
    if file.read(len(HEADER)) != HEADER:
        raise ValueError("these weights are no network of this version")

    def read(shape: tuple[int, ...], one: int, kind: str = "<i2") -> Tensor:
        numbers = np.frombuffer(file.read(prod(shape) * np.dtype(kind).itemsize), kind)
        return torch.tensor(numbers).view(shape) / one

    def fill(numbers: Tensor, one: int) -> None:
        numbers.copy_(read(numbers.shape, one))

    def fill_layer(layer: nn.Linear) -> None:
        pairs = read((layer.out_features // 16, layer.in_features // 2, 16, 2), WEIGHT_ONE)
        layer.weight.copy_(pairs.transpose(1, 2).reshape_as(layer.weight))

    with torch.no_grad():
        points = read((2, TABLE_ROWS, sum(POINT_PARTS)), ROW_ONE, "i1")[:, :CODES]
        # The other side's halves follow from the mover's.
        lines = read((2 * LINES, FEATURES), FEATURE_ONE)[:, :HALF]
        gates = read((GATES, RANGE, FEATURES), GATE_ONE)[..., :HALF]
        tables = network.tables
        for table, rows in (tables.points, points), (tables.lines, lines), (tables.gates, gates):
            table.base.copy_(rows.reshape_as(table.base))
            table.parts.zero_()
        tables.echo.copy_(read((FEATURES,), GATE_ONE)[:HALF])
        for layer in (network.first, network.second, network.policy):
            fill_layer(layer)
        fill(network.value.weight, WEIGHT_ONE)
        fill(network.doubts.weight, WEIGHT_ONE)
        fill(network.role_biases, ONE)
        fill(network.danger_biases, ONE)
        fill(network.second.bias, ONE)
        fill(network.policy_biases, ONE)
        for scalars in (network.value.bias, network.doubts.bias, network.policy_share):
            fill(scalars, ONE)
    standardise(network.to(samples.device), samples)
    return network


def standardise(network: Network, samples: Samples) -> None:
    """Fixes the standardiser's figures, and makes up for them in the first layer."""
    standardiser = network.standardiser
    for count, rows in enumerate(islice(samples.batches([0]), STANDARDISER_BATCHES), 1):
        standardiser.pace.fill_(1 / count)
        network(batch_of(rows))
    standardiser.is_fixed = True
    with torch.no_grad():
        network.role_biases.add_(network.first.weight @ standardiser.mean)
        network.first.weight.mul_(standardiser.spread)
