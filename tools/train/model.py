"""The network in floating point. `docs/engine.md` describes it."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from .inputs import CODES, DANGERS, ROLES, code_groups, line_groups
from .samples import Batch

FEATURES = 16
TALLIES = 32
# The layers see each feature's sum and its greatest value, and the tallies.
POOLED = 2 * FEATURES + TALLIES
UNITS = 32
# The engine holds a pattern's row and the kernel in whole numbers of these fractions.
ROW_ONE = 32
KERNEL_ONE = 16
# For each point of a 5×5 square, its row of the kernel. A knight's move hears nothing.
TAPS = torch.tensor(
    [[4, 5, 3, 5, 4], [5, 2, 1, 2, 5], [3, 1, 0, 1, 3], [5, 2, 1, 2, 5], [4, 5, 3, 5, 4]]
)
POOL_DIVISOR = 16
LEAST_SPREAD = 0.2
EVERY_ROW = slice(None)


def in_bytes(weights: Tensor, one: int) -> Tensor:
    """Rounded as the engine holds them, but with the gradient of the unrounded ones."""
    limited = weights.clamp(-127 / one, 127 / one)
    return limited + ((limited * one).round() / one - limited).detach()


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


class Standardiser(nn.Module):
    """Centres and scales by running figures. Without it the units that follow die early.

    Batch normalisation would use the batch's own figures, which differ with the size of board.
    """

    mean: Tensor
    spread: Tensor
    # How quickly the figures follow. It must fall with the learning rate.
    pace = 0.0
    is_fixed = False

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(POOLED))
        self.register_buffer("spread", torch.ones(POOLED))

    def forward(self, inputs: Tensor) -> Tensor:
        if torch.is_grad_enabled() and not self.is_fixed:
            self.mean = self.mean.lerp(inputs.detach().mean(dim=0), self.pace)
            self.spread = self.spread.lerp(inputs.detach().std(dim=0) + LEAST_SPREAD, self.pace)
        return (inputs - self.mean) / self.spread


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # For the mover and the other side: what a point keeps, what it sends, and its tallies.
        groups, width = code_groups(), 2 * FEATURES + TALLIES
        self.own, self.other = (Table(groups, width, 1 / 3) for _ in range(2))
        self.lines = Table(line_groups(), FEATURES, 0.3)
        # A feature that starts with a negative kernel is seldom above zero, and learns little.
        self.kernel = nn.Parameter(0.1 * torch.randn(int(TAPS.max()), FEATURES).abs())
        self.standardiser = Standardiser()
        self.first = nn.Linear(POOLED, UNITS, bias=False)
        self.role_biases = nn.Parameter(torch.zeros(ROLES, UNITS))
        self.danger_biases = nn.Parameter(torch.zeros(DANGERS, UNITS))
        self.second = nn.Linear(UNITS, UNITS)
        self.value = nn.Linear(UNITS, 1)
        # By how much the value is likely to be too high, and too low.
        self.doubts = nn.Linear(UNITS, 2)
        self.policy = nn.Linear(UNITS, FEATURES, bias=False)
        self.policy_biases = nn.Parameter(torch.zeros(DANGERS, FEATURES))
        # How much of the pattern evaluation's policy is kept.
        self.policy_share = nn.Parameter(torch.tensor([0.8]))
        with torch.no_grad():
            pairs = np.unique(groups[:CODES, :6])
            for table in (self.own, self.other):
                table.parts[pairs] = 0.15 * torch.randn(len(pairs), width)
            self.value.weight *= 0.1
            self.policy.weight *= 0.3

    def pair_rows(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The rows of the few distinct pairs of codes in a batch, and which each point has."""
        (own, own_places), (other, other_places) = (distinct(it, 2 * CODES) for it in batch.codes)
        pairs, places = distinct(own_places * len(other) + other_places, len(own) * len(other))
        both = in_bytes(torch.cat([self.own(own), self.other(other)]), ROW_ONE)
        rows = both.index_select(0, pairs // len(other))
        rows = rows + both.index_select(0, len(own) + pairs % len(other))
        return rows, torch.from_numpy(places).long()

    def features(self, batch: Batch, kept: Tensor, sent: Tensor, points: Tensor) -> Tensor:
        """By board, row, column and feature."""
        sent = sent.relu().index_select(0, points).view(-1, batch.size, batch.size, FEATURES)
        kernel = functional.pad(in_bytes(self.kernel, KERNEL_ONE).T, (0, 1))[:, None, TAPS]
        heard = functional.conv2d(sent.permute(0, 3, 1, 2), kernel, padding=2, groups=FEATURES)
        sums = kept.contiguous().index_select(0, points)
        sums += heard.permute(0, 2, 3, 1).reshape(-1, FEATURES)
        lines = self.lines()
        for direction in batch.lines:
            sums += lines.index_select(0, direction)
        return sums.relu_().view_as(sent)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The value, each point's policy and the two doubts, as logits."""
        rows, points = self.pair_rows(batch)
        kept, sent, tallies = torch.split(rows, [FEATURES, FEATURES, TALLIES], dim=1)
        features = self.features(batch, kept, sent, points)
        peaks = functional.max_pool2d(features.permute(0, 3, 1, 2), batch.size).flatten(1)
        features, points = features.flatten(1, 2), points.view(len(features), -1)
        counts = torch.zeros(len(points), len(rows)).scatter_add_(
            1, points, torch.ones(points.shape)
        )
        sums = [features.sum(dim=1) / POOL_DIVISOR, peaks, counts @ tallies.relu() / POOL_DIVISOR]

        biases = self.role_biases[batch.role] + self.danger_biases[batch.danger]
        summary = (self.first(self.standardiser(torch.cat(sums, dim=1))) + biases).relu()
        summary = summary + self.second(summary).relu()
        wanted = self.policy(summary) + self.policy_biases[batch.danger]
        policy = torch.bmm(wanted[:, None], features.transpose(1, 2))[:, 0]
        policy = policy + self.policy_share * batch.pattern_policy
        return self.value(summary)[:, 0], policy, self.doubts(summary)
