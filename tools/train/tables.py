"""The rows that the network adds up to make each point's features."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from . import inputs
from .inputs import CODES, GATES, RENJU_BLACK, RENJU_WHITE
from .samples import Batch

# Half of a point's features are the board as the mover sees it, and half as the other side does.
HALF = 16
FEATURES = 2 * HALF
TALLIES = 2 * FEATURES
# A point's row has what it keeps, what it sends, and its tallies.
POINT_PARTS = [FEATURES, FEATURES, TALLIES]
# How many steps a message goes along each line.
RANGE = 4
# The engine holds a pattern's row and a gate in whole numbers of these fractions.
ROW_ONE = 32
GATE_ONE = 32
EVERY_ROW = slice(None)


def in_bytes(weights: Tensor, one: int) -> Tensor:
    """Rounded as the engine holds them, but with the gradient of the unrounded ones."""
    limited = weights.clamp(-127 / one, 127 / one)
    return limited + ((limited * one).round() / one - limited).detach()


def for_other_side(rows: Tensor) -> Tensor:
    return rows.view(len(rows), -1, 2, HALF).flip(2).flatten(1)


class Table(nn.Module):
    """Rows that are sums of shared parts, added to those of the network that a fit started from."""

    base: Tensor
    groups: Tensor

    def __init__(self, groups: NDArray[np.int64], width: int, scale: float) -> None:
        super().__init__()
        self.parts = nn.Parameter(torch.zeros(int(groups.max()) + 1, width))
        self.scale = scale
        self.register_buffer("base", torch.zeros(len(groups), width))
        by_row = torch.from_numpy(groups).view(len(groups), -1)
        self.register_buffer("groups", by_row, persistent=False)

    def forward(self, indices: Tensor | slice = EVERY_ROW) -> Tensor:
        groups = self.groups[indices]
        parts = self.parts.index_select(0, groups.flatten()).view(*groups.shape, -1)
        return self.base[indices] + (parts * (self.scale * (groups > 0))[..., None]).sum(dim=1)


class Tables(nn.Module):
    code_of: Tensor
    opposite_lines: Tensor
    opposite_gates: Tensor

    def __init__(self) -> None:
        super().__init__()
        groups, width = inputs.code_groups(), sum(POINT_PARTS)
        self.points = Table(groups, width, 1 / 3)
        self.lines = Table(inputs.line_groups(), HALF, 0.3)
        self.gates = Table(inputs.gate_groups(), RANGE * HALF, 0.1)
        # How much a point hears of its own message.
        self.echo = nn.Parameter(torch.full([HALF], 0.1))
        for name, numbers in [
            ("code_of", inputs.codes_by_shapes()),
            ("opposite_lines", inputs.opposite_lines()),
            ("opposite_gates", inputs.opposite_gates()),
        ]:
            self.register_buffer(name, torch.from_numpy(numbers), persistent=False)
        with torch.no_grad():
            pairs = np.unique(groups[:CODES, :6])
            self.points.parts[pairs] = 0.15 * torch.randn(len(pairs), width)
            # A feature that starts with negative gates is seldom above zero, and learns little.
            self.gates.parts[1] = torch.randn(RANGE * HALF).abs()

    def codes(self, batch: Batch) -> Tensor:
        """By side, board, row and column. A side that can foul has its own, but for 0."""
        codes = self.code_of[torch.stack([batch.own, batch.other])]
        can_foul = torch.stack([batch.role == RENJU_BLACK, batch.role == RENJU_WHITE])
        return codes + CODES * (can_foul[..., None, None] & (codes > 0)).int()

    def point_rows(self, codes: Tensor | slice = EVERY_ROW) -> Tensor:
        return in_bytes(self.points(codes), ROW_ONE)

    def both_lines(self) -> Tensor:
        """By line and feature."""
        lines = self.lines()
        return torch.cat([lines, lines[self.opposite_lines]], dim=1)

    def both_gates(self) -> Tensor:
        """By gate, step and feature."""
        gates = in_bytes(self.gates(), GATE_ONE).view(GATES, RANGE, HALF)
        return torch.cat([gates, gates[self.opposite_gates]], dim=2)

    def both_echoes(self) -> Tensor:
        return in_bytes(self.echo, GATE_ONE).repeat(2)
