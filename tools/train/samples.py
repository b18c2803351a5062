"""Reads what `tune samples` wrote. `tools/tune/export.rs` gives the layout."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from .inputs import CODE_OF, CODES, RENJU_BLACK, RENJU_WHITE, gate_indices, line_indices

HEADER = 5
NO_MOVE = -32768
# The engine's score for odds of e to 1, and its policy score for a move e times as likely.
LOGIT = 200
POLICY_ONE = 256

Rows = NDArray[np.int16]


@dataclass
class Batch:
    """Positions on boards of one size."""

    size: int
    role: Tensor
    danger: Tensor
    # For each point, the mover's code and the other side's. A side that can foul has its own.
    codes: NDArray[np.int32]
    # Whether the point has any code but 0, which adds nothing.
    is_telling: NDArray[np.bool_]
    # These two are for each direction and each point.
    lines: NDArray[np.int32]
    gates: NDArray[np.int16]
    pattern_value: Tensor
    pattern_policy: Tensor
    is_candidate: Tensor
    win_chance: Tensor
    best: Tensor


def batch_of(size: int, rows: Rows) -> Batch:
    role, danger, score, chance, best = torch.from_numpy(rows[:, :HEADER].T.astype(np.int64))
    own, other, policy = rows[:, HEADER:].reshape(len(rows), 3, size, size).swapaxes(0, 1)
    can_foul = np.stack([rows[:, 0] == RENJU_BLACK, rows[:, 0] == RENJU_WHITE])
    codes = CODE_OF[np.stack([own, other])]
    codes += (CODES * can_foul).astype(np.int32)[:, :, None, None] * (codes > 0)
    policy_scores = torch.from_numpy(policy.reshape(len(rows), -1))
    return Batch(
        size=size,
        role=role,
        danger=danger,
        codes=codes.reshape(2, -1),
        is_telling=(codes > 0).any(axis=0).ravel(),
        lines=line_indices(own, other),
        gates=gate_indices(own, other),
        pattern_value=score / LOGIT,
        pattern_policy=policy_scores / POLICY_ONE,
        is_candidate=policy_scores != NO_MOVE,
        win_chance=chance / 32767,
        best=best,
    )


class Samples:
    """The samples of one part, `fit` or `held`, on every size."""

    def __init__(self, folder: Path, part: str, batch_size: int) -> None:
        self.batch_size = batch_size
        self.by_size: dict[int, Rows] = {}
        for path in sorted(folder.glob(f"*.{part}")):
            size = int(path.stem)
            numbers = np.memmap(path, dtype="<i2", mode="r")
            self.by_size[size] = np.asarray(numbers).reshape(-1, HEADER + 3 * size * size)

    def __len__(self) -> int:
        """The number of whole batches."""
        return sum(len(rows) // self.batch_size for rows in self.by_size.values())

    def batches(self, seed: list[int]) -> Iterator[Batch]:
        rng = np.random.default_rng(seed)
        picks = []
        for size, rows in self.by_size.items():
            order = rng.permutation(len(rows))[len(rows) % self.batch_size :]
            picks += [(size, pick) for pick in order.reshape(-1, self.batch_size)]
        for index in rng.permutation(len(picks)):
            size, pick = picks[index]
            yield batch_of(size, self.by_size[size][pick])
