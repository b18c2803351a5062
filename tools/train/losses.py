"""What a network should say of some positions, and how far it is from that."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from .model import Verdict
from .samples import Batch

# A proof says only that the odds are long.
MAX_LOGIT = 5


class Targets(NamedTuple):
    win_chance: Tensor
    # For each point, the chance that a search chooses it. A loser's choice counts for nothing.
    moves: Tensor
    # The logits that a search may find, and the chance of each.
    findings: Tensor
    finding_chances: Tensor


def searched(batch: Batch) -> Targets:
    """What the search did find."""
    points = torch.arange(batch.is_candidate.shape[1], device=batch.best.device)
    finding = batch.win_chance.logit().clamp(-MAX_LOGIT, MAX_LOGIT)[:, None]
    moves = (points == batch.best[:, None]).float()
    return Targets(batch.win_chance, moves, finding, torch.ones_like(finding))


def among_candidates(batch: Batch, policy: Tensor) -> Tensor:
    return policy.masked_fill(~batch.is_candidate, -1e4)


def value_loss(value: Tensor, targets: Targets) -> Tensor:
    """The divergence."""
    chance = targets.win_chance
    entropy = -(chance.xlogy(chance) + (1 - chance).xlogy(1 - chance)).mean()
    return functional.binary_cross_entropy_with_logits(value, chance) - entropy


def policy_loss(batch: Batch, policy: Tensor, targets: Targets) -> Tensor:
    """The cross-entropy."""
    surprises = -among_candidates(batch, policy).log_softmax(dim=1)
    return (targets.moves * surprises).sum() / targets.moves.sum()


def doubt_loss(value: Tensor, doubts: Tensor, targets: Targets) -> Tensor:
    """The squared error."""
    excess = value.detach().clamp(-MAX_LOGIT, MAX_LOGIT)[:, None] - targets.findings
    errors = torch.stack([excess, -excess], dim=1).relu()
    return functional.mse_loss(doubts, (errors * targets.finding_chances[:, None]).sum(dim=2))


def losses(batch: Batch, verdict: Verdict, targets: Targets) -> dict[str, Tensor]:
    return {
        "value": value_loss(verdict.value, targets),
        "policy": policy_loss(batch, verdict.policy, targets),
        "doubts": doubt_loss(verdict.value, verdict.doubts, targets),
        "strain": verdict.strain.mean(),
    }
