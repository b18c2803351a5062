"""Gradient descent, which can be stopped and taken up after any epoch."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from .model import Network, Outputs
from .samples import Batch, Samples

WARM_UP_STEPS = 100
# The layers learn from every sample and a table's row from few, so the layers take smaller steps.
LAYER_RATE = 0.2
STANDARDISER_PACE = 0.03
DOUBT_WEIGHT = 0.05
STRAIN_WEIGHT = 0.001
# A proof says only that the odds are long.
MAX_LOGIT = 5
# The engine holds a doubt between zero and this.
MAX_DOUBT = 2.55


@dataclass
class Plan:
    epochs: int
    rate: float
    decay: float
    policy_weight: float
    seed: int


def losses(batch: Batch, value: Tensor, policy: Tensor, doubts: Tensor) -> Tensor:
    """The value's divergence, the policy's cross-entropy and the doubts' squared error."""
    chance = batch.win_chance
    divergence = functional.binary_cross_entropy_with_logits(value, chance)
    divergence = divergence - functional.binary_cross_entropy(chance, chance)
    policy = policy.masked_fill(~batch.is_candidate, -1e4)
    surprise = functional.cross_entropy(policy, batch.best, ignore_index=-1)
    said, due = (it.clamp(-MAX_LOGIT, MAX_LOGIT) for it in (value.detach(), chance.logit()))
    errors = torch.stack([said - due, due - said], dim=1).relu()
    return torch.stack([divergence, surprise, functional.mse_loss(doubts, errors)])


def by_patterns(batch: Batch) -> Outputs:
    return batch.pattern_value, batch.pattern_policy, torch.zeros(len(batch.best), 2)


@torch.no_grad()
def mean_losses(samples: Samples, network: Network | None) -> Tensor:
    """With no network, those of the pattern evaluation."""
    each = []
    for batch in samples.batches([0]):
        value, policy, doubts = network(batch)[0] if network else by_patterns(batch)
        each.append(losses(batch, value, policy, doubts.clamp(0, MAX_DOUBT)))
    return torch.stack(each).mean(dim=0)


def describe(each: Tensor) -> str:
    return f"value {each[0]:.4f}, policy {each[1]:.4f}, doubts {each[2]:.4f}"


def fit(network: Network, samples: Samples, held: Samples, plan: Plan, checkpoint: Path) -> None:
    tables = [network.points.parts, network.lines.parts, network.gates.parts]
    others = [it for it in network.parameters() if all(it is not table for table in tables)]
    groups: list[dict[str, Any]] = [
        {"params": tables, "weight_decay": plan.decay},
        {"params": others},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)

    steps = plan.epochs * len(samples)
    for epoch in range(done, plan.epochs):
        total = torch.zeros(3)
        for step, batch in enumerate(samples.batches([plan.seed, epoch]), epoch * len(samples)):
            left = 1 - step / steps
            network.standardiser.pace = max(1 / (step + 1), STANDARDISER_PACE * left**4)
            for group, share in zip(optimiser.param_groups, (1, LAYER_RATE), strict=True):
                group["lr"] = plan.rate * share * min((step + 1) / WARM_UP_STEPS, left)
            outputs, strain = network(batch)
            each = losses(batch, *outputs)
            loss = each @ torch.tensor([1, plan.policy_weight, DOUBT_WEIGHT])
            optimiser.zero_grad()
            torch.autograd.backward(loss + STRAIN_WEIGHT * strain)
            optimiser.step()
            total += each.detach()
        fitted, held_out = describe(total / len(samples)), describe(mean_losses(held, network))
        print(f"Epoch {epoch + 1}: {fitted}; held out: {held_out}", flush=True)
        partial = checkpoint.with_suffix(".partial")
        torch.save((epoch + 1, network.state_dict(), optimiser.state_dict()), partial)
        partial.replace(checkpoint)
