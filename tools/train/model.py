"""The network in floating point. `docs/engine.md` describes it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import dense, sparse
from .inputs import DANGERS, ROLES
from .samples import Batch
from .tables import FEATURES, TALLIES, Tables

# The layers see each feature's sum and its greatest value, and the tallies.
POOLED = 2 * FEATURES + TALLIES
UNITS = 32
POOL_DIVISOR = 16
LEAST_SPREAD = 0.2
# The engine's features wrap round below -48 and above 16, and its sums stop at 64.
SAFE_FEATURES = (-30, 10)
MAX_SUM = 64


class Verdict(NamedTuple):
    """The value, each point's policy and the two doubts are logits."""

    value: Tensor
    policy: Tensor
    doubts: Tensor
    # How far the features of each position are beyond `SAFE_FEATURES`.
    strain: Tensor


def peaks(features: Tensor) -> Tensor:
    """Each one's greatest value on each board. A processor pools much faster than it reduces."""
    if features.is_cuda:
        return features.max(dim=1).values
    as_images = features[:, None].permute(0, 3, 1, 2)
    return functional.max_pool2d(as_images, as_images.shape[2:]).flatten(1)


class Standardiser(nn.Module):
    """Centres and scales by running figures. Without it the units that follow die early.

    Batch normalisation would use the batch's own figures, which differ with the size of board.
    """

    mean: Tensor
    spread: Tensor
    # How quickly the figures follow. It must fall with the learning rate.
    pace: Tensor
    is_fixed = False

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(POOLED))
        self.register_buffer("spread", torch.ones(POOLED))
        self.register_buffer("pace", torch.zeros(()), persistent=False)

    def forward(self, pooled: Tensor) -> Tensor:
        if torch.is_grad_enabled() and not self.is_fixed:
            self.mean.lerp_(pooled.detach().mean(dim=0), self.pace)
            self.spread.lerp_(pooled.detach().std(dim=0) + LEAST_SPREAD, self.pace)
        return (pooled - self.mean) / self.spread


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tables = Tables()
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
            self.value.weight *= 0.1
            self.policy.weight *= 0.3

    def forward(self, batch: Batch) -> Verdict:
        maker = dense if batch.own.is_cuda else sparse
        features, tallies = maker.features_and_tallies(self.tables, batch)
        ends = torch.stack([-peaks(-features), peaks(features)])
        strain = (ends - ends.detach().clamp(*SAFE_FEATURES)).square().sum(dim=(0, 2))
        features = features.relu()
        sums = [(it / POOL_DIVISOR).clamp(max=MAX_SUM) for it in (features.sum(dim=1), tallies)]
        pooled = torch.cat([sums[0], ends[1].relu(), sums[1]], dim=1)

        biases = self.role_biases.index_select(0, batch.role)
        biases = biases + self.danger_biases.index_select(0, batch.danger)
        summary = (self.first(self.standardiser(pooled)) + biases).relu()
        summary = summary + self.second(summary).relu()
        wanted = self.policy(summary) + self.policy_biases.index_select(0, batch.danger)
        policy = torch.bmm(wanted[:, None], features.mT)[:, 0]
        policy = policy + self.policy_share * batch.pattern_policy
        return Verdict(self.value(summary)[:, 0], policy, self.doubts(summary), strain)
