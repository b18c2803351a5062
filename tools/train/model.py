"""The network in floating point. `docs/engine.md` describes it."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from .inputs import CODES, DANGERS, ROLES, code_groups, line_groups
from .samples import Batch

LANES = 32
# The engine holds a weight of the kernel in whole numbers of this fraction.
KERNEL_ONE = 16
# For each point of a 3×3 square, its weight in the kernel: centre, side or corner.
TAPS = torch.tensor([[2, 1, 2], [1, 0, 1], [2, 1, 2]])
POOL_DIVISOR = 16
LEAST_SPREAD = 0.2
# The pattern evaluation counts as an input up to this many logits.
HINT_LIMIT = 6


def distinct(numbers: NDArray[np.int32], bound: int) -> tuple[Tensor, NDArray[np.int32]]:
    """As `np.unique` with its inverse, but quicker for small numbers."""
    is_seen = np.zeros(bound, bool)
    is_seen[numbers] = True
    seen = np.flatnonzero(is_seen)
    places = np.empty(bound, np.int32)
    places[seen] = np.arange(len(seen))
    return torch.from_numpy(seen), places[numbers]


class Table(nn.Module):
    """Rows that are sums of shared parts."""

    def __init__(self, groups: NDArray[np.int64], width: int, scale: float) -> None:
        super().__init__()
        self.groups = torch.from_numpy(groups).view(len(groups), -1)
        self.parts = nn.Parameter(torch.zeros(int(groups.max()) + 1, width))
        self.scale = scale

    def forward(self, indices: Tensor | None = None) -> Tensor:
        groups = self.groups if indices is None else self.groups[indices]
        rows, places = groups.nonzero(as_tuple=True)
        sums = torch.zeros(len(groups), self.parts.shape[1])
        return self.scale * sums.index_add(
            0, rows, self.parts.index_select(0, groups[rows, places])
        )


class Standardiser(nn.Module):
    """Centres and scales by running figures. Without it the units that follow die early.

    Batch normalisation would use the batch's own figures, which differ with the size of board.
    """

    mean: Tensor
    spread: Tensor
    # How quickly the figures follow. It must fall with the learning rate.
    pace = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(LANES))
        self.register_buffer("spread", torch.ones(LANES))

    def forward(self, inputs: Tensor) -> Tensor:
        if torch.is_grad_enabled():
            self.mean = self.mean.lerp(inputs.detach().mean(dim=0), self.pace)
            self.spread = self.spread.lerp(inputs.detach().std(dim=0) + LEAST_SPREAD, self.pace)
        return (inputs - self.mean) / self.spread


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # For the mover and the other side: what a point adds to itself, and what to its neighbours.
        groups = code_groups()
        self.own, self.other = (Table(groups, 2 * LANES, 1 / 3) for _ in range(2))
        self.lines = Table(line_groups(), LANES, 0.3)
        self.kernel = nn.Parameter(0.25 * torch.randn(3, LANES))
        self.standardiser = Standardiser()
        self.first = nn.Linear(LANES, LANES, bias=False)
        self.role_biases = nn.Parameter(torch.zeros(ROLES, LANES))
        self.hint = nn.Parameter(0.05 * torch.randn(LANES))
        self.second = nn.Linear(LANES, LANES)
        self.value = nn.Linear(LANES, 1)
        self.policy = nn.Linear(LANES, LANES, bias=False)
        self.danger_biases = nn.Parameter(torch.zeros(DANGERS, LANES))
        # How much of the pattern evaluation's value and policy is kept.
        self.shares = nn.Parameter(torch.tensor([0.3, 0.8]))
        with torch.no_grad():
            pairs = np.unique(groups[:CODES, :6])
            for table in (self.own, self.other):
                table.parts[pairs] = 0.15 * torch.randn(len(pairs), 2 * LANES)
            self.value.weight *= 0.1
            self.policy.weight *= 0.3

    def rounded_kernel(self) -> Tensor:
        rounded = (self.kernel * KERNEL_ONE).round() / KERNEL_ONE
        return self.kernel + (rounded - self.kernel).detach()

    def points(self, batch: Batch) -> Tensor:
        """Each point's features. A batch has few distinct pairs of codes, so each is done once."""
        (own, own_places), (other, other_places) = (distinct(it, 2 * CODES) for it in batch.codes)
        pairs, places = distinct(own_places * len(other) + other_places, len(own) * len(other))
        rows = self.own(own).index_select(0, pairs // len(other))
        rows += self.other(other).index_select(0, pairs % len(other))
        kept, sent = rows.chunk(2, dim=1)

        points = torch.from_numpy(places).long()
        sent = sent.relu().index_select(0, points).view(-1, batch.size, batch.size, LANES)
        kernel = self.rounded_kernel().T[:, None, TAPS]
        heard = functional.conv2d(sent.permute(0, 3, 1, 2), kernel, padding=1, groups=LANES)
        sums = kept.contiguous().index_select(0, points)
        sums += heard.permute(0, 2, 3, 1).reshape(-1, LANES)
        lines = self.lines()
        for indices in batch.lines:
            sums += lines.index_select(0, indices)
        features: Tensor = sums.relu_().view(len(sent), -1, LANES)
        return features

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The value and each point's policy, as logits."""
        points = self.points(batch)
        hint = batch.pattern_value.clamp(-HINT_LIMIT, HINT_LIMIT)[:, None] * self.hint
        pooled = self.standardiser(points.sum(dim=1) / POOL_DIVISOR)
        summary = (self.first(pooled) + self.role_biases[batch.role] + hint).relu()
        summary = summary + self.second(summary).relu()

        value = self.value(summary)[:, 0] + self.shares[0] * batch.pattern_value
        wanted = self.policy(summary) + self.danger_biases[batch.danger]
        policy = torch.bmm(points, wanted[:, :, None])[:, :, 0]
        return value, policy + self.shares[1] * batch.pattern_policy
