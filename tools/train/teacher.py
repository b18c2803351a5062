"""A deep network that is far too slow to play, but learns more from the same games. It can then
judge any number of positions for the engine's network to learn from."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from .inputs import DANGERS, ROLES, SHAPES, TAKEN, WAYS, shapes_along
from .losses import MAX_LOGIT, Targets, among_candidates, policy_loss, searched, value_loss
from .samples import Batch

# A kernel of 3×3 with gaps sees along the four lines, so these say how many steps away.
STEPS = [2, 3, 1, 4]
# The logits that a search may find are this many, evenly spaced.
FINDINGS = 41
# Those of `planes`, and some spare to make a number that a GPU is quick with.
PLANES = 144
POOL_DIVISOR = 64


def one_hot(numbers: Tensor, count: int) -> Tensor:
    return numbers[..., None] == torch.arange(count, device=numbers.device)


def planes(batch: Batch) -> Tensor:
    """By board, row, column and plane."""
    sides, size = (batch.own, batch.other), batch.own.shape
    stones = [it == TAKEN for it in sides]
    is_free = ~(stones[0] | stones[1])
    shapes = [shapes_along(it, way) for it in sides for way in WAYS]
    facts = torch.cat([one_hot(batch.role, ROLES), one_hot(batch.danger, DANGERS)], dim=1)
    policy = batch.pattern_policy.where(batch.is_candidate, 0) / 4
    singles = [*stones, is_free, batch.is_candidate.view(size), policy.view(size)]
    parts = [
        *(one_hot(it, SHAPES) & is_free[..., None] for it in shapes),
        facts[:, None, None].expand(*size, -1),
        *(it[..., None] for it in singles),
    ]
    whole = torch.cat([it.float() for it in parts], dim=3)
    return functional.pad(whole, [0, PLANES - whole.shape[3]])


def pooled(features: Tensor) -> Tensor:
    points = features.flatten(1, 2)
    return torch.cat([points.sum(dim=1) / POOL_DIVISOR, points.max(dim=1).values], dim=1)


def normalised(features: Tensor) -> Tensor:
    return functional.layer_norm(features, features.shape[-1:])


class Mixer(nn.Linear):
    """A convolution whose kernel is kept as a matrix, which is what `Muon` takes."""

    def __init__(self, width: int, step: int) -> None:
        super().__init__(9 * width, width)
        self.step = step

    def forward(self, features: Tensor) -> Tensor:
        kernel = self.weight.view(self.out_features, 3, 3, -1).permute(0, 3, 1, 2)
        boards = features.permute(0, 3, 1, 2)
        mixed = functional.conv2d(boards, kernel, self.bias, padding=self.step, dilation=self.step)
        return mixed.permute(0, 2, 3, 1)


class Block(nn.Module):
    def __init__(self, width: int, step: int) -> None:
        super().__init__()
        self.near, self.far = Mixer(width, 1), Mixer(width, step)
        # What the whole board tells each point.
        self.summary = nn.Linear(2 * width, width)

    def forward(self, features: Tensor) -> Tensor:
        near = self.near(normalised(features)).relu()
        summary = self.summary(normalised(pooled(near)))
        result: Tensor = features + self.far(near) + summary[:, None, None] / 4
        return result


class Teacher(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.shape = blocks, width
        self.stem = nn.Sequential(nn.Linear(PLANES, width), nn.ReLU(), nn.Linear(width, width))
        self.blocks = nn.Sequential(*(Block(width, STEPS[it % len(STEPS)]) for it in range(blocks)))
        self.points = nn.Linear(width, width)
        self.policy = nn.Parameter(torch.zeros(width))
        self.head = nn.Sequential(
            nn.Linear(2 * width, 2 * width), nn.ReLU(), nn.Linear(2 * width, 1 + FINDINGS)
        )

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of the value, of each point's policy and of each finding."""
        with torch.autocast("cuda", torch.bfloat16, enabled=batch.own.is_cuda):
            features = self.blocks(4 * self.stem(planes(batch)))
            points = self.points(normalised(features)).relu()
        policy = (points.float() * self.policy).sum(dim=3).flatten(1) + batch.pattern_policy / 2
        outputs = self.head(pooled(points.float()))
        return outputs[:, 0], policy, outputs[:, 1:]

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        (value, policy, findings), targets = self(batch), searched(batch)
        # A finding is shared between the two nearest.
        gaps = (targets.findings - all_findings(batch)).abs() * (FINDINGS - 1) / (2 * MAX_LOGIT)
        return {
            "value": value_loss(value, targets),
            "policy": policy_loss(batch, policy, targets),
            "findings": functional.cross_entropy(findings, (1 - gaps).relu()),
        }

    @torch.no_grad()
    def targets(self, batch: Batch) -> Targets:
        value, policy, findings = self(batch)
        chances = findings.softmax(dim=1)
        moves = among_candidates(batch, policy).softmax(dim=1) * batch.is_candidate
        return Targets(value.sigmoid(), moves * (1 - chances[:, :1]), all_findings(batch), chances)


def all_findings(batch: Batch) -> Tensor:
    return torch.linspace(-MAX_LOGIT, MAX_LOGIT, FINDINGS, device=batch.own.device)[None]


def save_teacher(teacher: Teacher, path: Path) -> None:
    torch.save((teacher.shape, teacher.state_dict()), path)


def load_teacher(path: Path) -> Teacher:
    shape, weights = torch.load(path, "cpu")
    teacher = Teacher(*shape)
    teacher.load_state_dict(weights)
    return teacher
