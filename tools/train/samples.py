"""Reads what `tune samples` wrote. `tools/tune/export.rs` gives the layout."""

from collections.abc import Iterator
from math import isqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .inputs import TAKEN

HEADER = 4
MAPS = 3
# The places in the header.
ROLE, DANGER, CHANCE, BEST = range(HEADER)
NO_MOVE = -32768
# The engine's policy score for a move e times as likely.
POLICY_ONE = 256


class Batch(NamedTuple):
    """Positions on boards of one size."""

    role: Tensor
    danger: Tensor
    # The mover's shapes and the other side's, by board, row and column.
    own: Tensor
    other: Tensor
    # These two are by board and point.
    pattern_policy: Tensor
    is_candidate: Tensor
    win_chance: Tensor
    # -1 where the search's choice says nothing.
    best: Tensor


def maps_of(rows: Tensor) -> Tensor:
    """By board, map, row and column."""
    size = isqrt((rows.shape[1] - HEADER) // MAPS)
    return rows[:, HEADER:].reshape(-1, MAPS, size, size)


def batch_of(rows: Tensor) -> Batch:
    rows = rows.int()
    own, other, policy = maps_of(rows).unbind(dim=1)
    return Batch(
        role=rows[:, ROLE],
        danger=rows[:, DANGER],
        own=own & TAKEN,
        other=other & TAKEN,
        pattern_policy=policy.flatten(1) / POLICY_ONE,
        is_candidate=policy.flatten(1) != NO_MOVE,
        win_chance=rows[:, CHANCE] / 32767,
        best=rows[:, BEST],
    )


class Samples:
    """The samples of some parts, such as `fit` or `held`, in a folder and those below it. A GPU
    must have room for them all."""

    def __init__(self, folder: Path, parts: list[str], batch_size: int, device: str) -> None:
        self.batch_size, self.device = batch_size, device
        self.files: list[Tensor] = []
        for path in sorted(path for part in parts for path in folder.rglob(f"*.{part}")):
            numbers = torch.from_numpy(np.memmap(path, dtype="<i2", mode="c"))
            self.files.append(numbers.view(-1, HEADER + MAPS * int(path.stem) ** 2).to(device))

    def __len__(self) -> int:
        """The number of whole batches."""
        return sum(len(rows) // self.batch_size for rows in self.files)

    def batches(self, seed: list[int]) -> Iterator[Tensor]:
        """The rows of each."""
        rng = np.random.default_rng(seed)
        picks = []
        for rows in self.files:
            order = rng.permutation(len(rows))[len(rows) % self.batch_size :]
            whole = torch.from_numpy(order).to(self.device).view(-1, self.batch_size)
            picks += [(rows, pick) for pick in whole]
        for index in rng.permutation(len(picks)):
            rows, pick = picks[index]
            yield rows[pick]
