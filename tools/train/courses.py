"""How the engine's network learns, and how the teacher does."""

from typing import Any

from torch import nn
from torch.optim import AdamW, Muon

from .fit import Course, Losses, Plan
from .losses import losses, searched
from .model import Network
from .samples import Batch
from .teacher import Teacher

# The layers learn from every sample and a table's row from few, so the layers take smaller steps.
LAYER_RATE = 0.2
STANDARDISER_PACE = 0.03
# The engine holds a doubt between zero and this.
MAX_DOUBT = 2.55


def all_but(module: nn.Module, some: list[nn.Parameter]) -> list[nn.Parameter]:
    return [it for it in module.parameters() if all(it is not one for one in some)]


class NetworkCourse(Course):
    """From a teacher if there is one, and else from the searches."""

    pupil: Network

    def __init__(self, network: Network, teacher: Teacher | None, plan: Plan) -> None:
        self.pupil, self.targets = network, teacher.targets if teacher else searched
        self.weights = {"value": 1, "policy": plan.policy_weight, "doubts": 0.05, "strain": 0.001}
        tables = [it for name, it in network.named_parameters() if name.endswith("parts")]
        groups: list[dict[str, Any]] = [
            {"params": tables, "weight_decay": plan.decay},
            {"params": all_but(network, tables), "lr": plan.rate * LAYER_RATE},
        ]
        self.optimisers = [AdamW(groups, plan.rate, (0.9, 0.99), weight_decay=0.01, fused=True)]

    def losses(self, batch: Batch) -> Losses:
        return losses(batch, self.pupil(batch), self.targets(batch))

    def held_out_losses(self, batch: Batch) -> Losses:
        """Always by the searches, as `tune losses` gives them."""
        verdict = self.pupil(batch)
        verdict = verdict._replace(doubts=verdict.doubts.clamp(0, MAX_DOUBT))
        return losses(batch, verdict, searched(batch))

    def prepare(self, step: int, share_left: float) -> None:
        self.pupil.standardiser.pace.fill_(max(1 / (step + 1), STANDARDISER_PACE * share_left**4))


class TeacherCourse(Course):
    pupil: Teacher

    def __init__(self, teacher: Teacher, plan: Plan) -> None:
        self.pupil = teacher
        self.weights = {"value": 1, "policy": plan.policy_weight, "findings": 0.1}
        kernels = [it for name, it in teacher.named_parameters() if is_kernel(name)]
        self.optimisers = [
            Muon(kernels, plan.rate, plan.decay, adjust_lr_fn="match_rms_adamw"),
            AdamW(all_but(teacher, kernels), plan.rate, (0.9, 0.99), weight_decay=0.01, fused=True),
        ]

    def losses(self, batch: Batch) -> Losses:
        return self.pupil.losses(batch)


def is_kernel(name: str) -> bool:
    return name.endswith(("near.weight", "far.weight"))
