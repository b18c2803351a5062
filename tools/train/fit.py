"""Gradient descent, which can be stopped and taken up after any epoch."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from .samples import Batch, Samples, batch_of
from .symmetry import SYMMETRIES, turned

WARM_UP_STEPS = 100

Losses = dict[str, Tensor]


@dataclass
class Plan:
    epochs: int
    rate: float
    decay: float
    policy_weight: float
    seed: int


class Course(ABC):
    """What is to learn, and by which losses."""

    pupil: nn.Module
    # Their rates are those of the first step after the warm-up.
    optimisers: list[Optimizer]
    weights: dict[str, float]

    @abstractmethod
    def losses(self, batch: Batch) -> Losses: ...

    def held_out_losses(self, batch: Batch) -> Losses:
        return self.losses(batch)

    def prepare(self, step: int, share_left: float) -> None:
        """Comes before each step."""
        return


@torch.no_grad()
def mean_losses(course: Course, held: Samples) -> Losses:
    each = [course.held_out_losses(batch_of(rows)) for rows in held.batches([0])]
    return {name: torch.stack([it[name] for it in each]).mean() for name in each[0]}


def describe(losses: Losses) -> str:
    return ", ".join(f"{name} {loss:.4f}" for name, loss in losses.items())


def fit(course: Course, samples: Samples, held: Samples, plan: Plan, checkpoint: Path) -> None:
    def rates() -> list[dict[str, float]]:
        return [group for it in course.optimisers for group in it.param_groups]

    @torch.compile(dynamic=False, disable=samples.device == "cpu")
    def weigh(rows: Tensor) -> tuple[Tensor, Tensor]:
        losses = course.losses(batch_of(rows))
        weighed = torch.stack([weight * losses[name] for name, weight in course.weights.items()])
        return weighed.sum(), torch.stack([losses[name].detach() for name in course.weights])

    full_rates, done = [group["lr"] for group in rates()], 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint, samples.device)
        course.pupil.load_state_dict(weights)
        for optimiser, its_moments in zip(course.optimisers, moments, strict=True):
            optimiser.load_state_dict(its_moments)

    for epoch in range(done, plan.epochs):
        total = torch.zeros(len(course.weights), device=samples.device)
        for step, rows in enumerate(samples.batches([plan.seed, epoch]), epoch * len(samples)):
            left = 1 - step / (plan.epochs * len(samples))
            course.prepare(step, left)
            for group, rate in zip(rates(), full_rates, strict=True):
                group["lr"] = rate * min((step + 1) / WARM_UP_STEPS, left)
            loss, each = weigh(turned(rows, step % SYMMETRIES))
            course.pupil.zero_grad()
            torch.autograd.backward(loss)
            for optimiser in course.optimisers:
                optimiser.step()
            total += each
        fitted = describe(dict(zip(course.weights, total / len(samples), strict=True)))
        held_out = describe(mean_losses(course, held))
        print(f"Epoch {epoch + 1}: {fitted}; held out: {held_out}", flush=True)
        partial = checkpoint.with_suffix(".partial")
        moments = [optimiser.state_dict() for optimiser in course.optimisers]
        torch.save((epoch + 1, course.pupil.state_dict(), moments), partial)
        partial.replace(checkpoint)
