"""The network in floating point. `docs/engine.md` describes it."""

from itertools import accumulate

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from . import inputs
from .inputs import CODES, DANGERS, GATES, HAS_STONE, ROLES
from .rows import Table, distinct, row_sums
from .samples import Batch

# Half of a point's features are the board as the mover sees it, and half as the other side does.
HALF = 16
FEATURES = 2 * HALF
TALLIES = 2 * FEATURES
# The layers see each feature's sum and its greatest value, and the tallies.
POOLED = 2 * FEATURES + TALLIES
UNITS = 32
# How many steps a message goes along each line.
RANGE = 4
# The engine holds a pattern's row and a gate in whole numbers of these fractions.
ROW_ONE = 32
GATE_ONE = 32
POOL_DIVISOR = 16
LEAST_SPREAD = 0.2
# The engine's features wrap round below -48 and above 16, and its sums stop at 64.
SAFE_FEATURES = (-30, 10)
MAX_SUM = 64

# The value, each point's policy and the two doubts, as logits.
Outputs = tuple[Tensor, Tensor, Tensor]


def in_bytes(weights: Tensor, one: int) -> Tensor:
    """Rounded as the engine holds them, but with the gradient of the unrounded ones."""
    limited = weights.clamp(-127 / one, 127 / one)
    return limited + ((limited * one).round() / one - limited).detach()


def for_other_side(rows: Tensor) -> Tensor:
    return rows.view(-1, 2, HALF).flip(1).view_as(rows)


def peaks(features: Tensor) -> Tensor:
    """Each feature's greatest value on each board."""
    return functional.max_pool2d(features.permute(0, 3, 1, 2), features.shape[1]).flatten(1)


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

    def forward(self, pooled: Tensor) -> Tensor:
        if torch.is_grad_enabled() and not self.is_fixed:
            self.mean = self.mean.lerp(pooled.detach().mean(dim=0), self.pace)
            self.spread = self.spread.lerp(pooled.detach().std(dim=0) + LEAST_SPREAD, self.pace)
        return (pooled - self.mean) / self.spread


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # What a point keeps, what it sends, and its tallies.
        groups, width = inputs.code_groups(), 2 * FEATURES + TALLIES
        self.points = Table(groups, width, 1 / 3)
        self.lines = Table(inputs.line_groups(), HALF, 0.3)
        self.gates = Table(inputs.gate_groups(), RANGE * HALF, 0.1)
        # How much a point hears of its own message.
        self.echo = nn.Parameter(torch.full([HALF], 0.1))
        self.opposite_lines, self.opposite_gates = inputs.opposite_lines(), inputs.opposite_gates()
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
            self.points.parts[pairs] = 0.15 * torch.randn(len(pairs), width)
            # A feature that starts with negative gates is seldom above zero, and learns little.
            self.gates.parts[1] = torch.randn(RANGE * HALF).abs()
            self.value.weight *= 0.1
            self.policy.weight *= 0.3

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

    def pair_rows(self, batch: Batch) -> tuple[Tensor, NDArray[np.int32]]:
        """The rows of the few distinct pairs of codes in a batch, and which each point has."""
        codes, (own, other) = distinct(batch.codes, 2 * CODES)
        pairs, places = distinct(own * len(codes) + other, len(codes) ** 2)
        rows = in_bytes(self.points(codes), ROW_ONE)
        others = for_other_side(rows).index_select(0, pairs % len(codes))
        return rows.index_select(0, pairs // len(codes)) + others, places

    def features(
        self, batch: Batch, kept: Tensor, sent: Tensor, pairs: NDArray[np.int32]
    ) -> Tensor:
        """Before they are rectified. Each is a sum of rows, and a batch has few distinct ones."""
        is_telling = batch.is_telling
        kinds, kind = distinct((pairs * GATES + batch.gates) * is_telling, len(sent) * GATES)
        gates = self.both_gates().index_select(0, kinds % GATES)
        messages = sent.index_select(0, kinds // GATES)[:, None] * gates
        nothing, own = torch.zeros(1, FEATURES), kept + sent * self.both_echoes()
        rows = [nothing, own, self.both_lines(), messages.flatten(0, 1)]
        first_own, first_line, first_message, _ = accumulate(len(it) for it in rows)

        indices = [(first_own + pairs) * is_telling]
        indices += list((first_line + batch.lines) * HAS_STONE[batch.lines])
        senders = np.where(is_telling, first_message + RANGE * kind, -RANGE)
        for way, boards in enumerate(senders.reshape(len(senders), -1, batch.size, batch.size)):
            padded = inputs.with_margin(boards, RANGE, -RANGE)
            for step in (*range(-RANGE, 0), *range(1, RANGE + 1)):
                heard = inputs.along_line(padded, RANGE, way, step) + (abs(step) - 1)
                indices.append(heard.ravel())
        sums = row_sums(torch.cat(rows), np.stack(indices).clip(min=0))
        return sums.view(-1, batch.size, batch.size, FEATURES)

    def forward(self, batch: Batch) -> tuple[Outputs, Tensor]:
        """Also gives the strain: how far the features are beyond `SAFE_FEATURES`."""
        rows, pairs = self.pair_rows(batch)
        kept, sent, tallies = torch.split(rows, [FEATURES, FEATURES, TALLIES], dim=1)
        features = self.features(batch, kept, sent.relu(), pairs)
        ends = torch.stack([-peaks(-features), peaks(features)])
        strain = (ends - ends.detach().clamp(*SAFE_FEATURES)).square().sum(dim=(0, 2)).mean()
        features = features.relu().flatten(1, 2)
        tallies = torch.cat([torch.zeros(1, TALLIES), tallies.relu()])
        tallies = row_sums(tallies, ((1 + pairs) * batch.is_telling).reshape(len(features), -1).T)
        sums = [(it / POOL_DIVISOR).clamp(max=MAX_SUM) for it in (features.sum(dim=1), tallies)]
        pooled = torch.cat([sums[0], ends[1].relu(), sums[1]], dim=1)

        biases = self.role_biases[batch.role] + self.danger_biases[batch.danger]
        summary = (self.first(self.standardiser(pooled)) + biases).relu()
        summary = summary + self.second(summary).relu()
        wanted = self.policy(summary) + self.policy_biases[batch.danger]
        policy = torch.bmm(wanted[:, None], features.transpose(1, 2))[:, 0]
        policy = policy + self.policy_share * batch.pattern_policy
        return (self.value(summary)[:, 0], policy, self.doubts(summary)), strain
