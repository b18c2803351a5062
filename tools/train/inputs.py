"""How the network numbers what it sees. `src/core/engine/eval/network` numbers it the same way."""

from itertools import combinations, combinations_with_replacement, permutations

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

ROLES = 5
RENJU_BLACK, RENJU_WHITE = 1, 2
DANGERS = 3

SHAPE_BITS = 4
SHAPES = 2**SHAPE_BITS
# The best shape that a line with no stone on it can have.
LAST_BLANK_SHAPE = 2
# A point's code is the rank of its four shapes, or this for a stone of that side.
STONE = 3876
CODES = STONE + 1
# In a sample a point has four bits for each direction's shape, or this for a stone of that side.
TAKEN = SHAPES**4 - 1
# A message's gate is by both sides' shapes along its line, or by whose stone sends it.
OWN_STONE_GATE, OTHER_STONE_GATE = SHAPES**2, SHAPES**2 + 1
GATES = SHAPES**2 + 2

REACH = 3
STEPS = [step for step in range(-REACH, REACH + 1) if step]
LINES = 4 ** len(STEPS)
OWN, OTHER, EDGE = 1, 2, 3
# Up and across: two straight lines, then two diagonals.
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1)]
WAYS = range(len(DIRECTIONS))

PATTERNS = sorted(combinations_with_replacement(range(SHAPES), 4), key=lambda it: it[::-1])
LINE_SHIFTS = 2 * np.arange(len(STEPS))
LINE_SLOTS = np.arange(LINES)[:, None] >> LINE_SHIFTS & 3
HAS_STONE = np.tile(np.isin(LINE_SLOTS, [OWN, OTHER]).any(axis=1), 2)


def is_blank(shapes: tuple[int, ...]) -> bool:
    """Shapes with no stone on any line add nothing. So one network fits every size of board."""
    return max(shapes) <= LAST_BLANK_SHAPE


def codes_by_shapes() -> NDArray[np.int32]:
    """Blank shapes all get code 0."""
    codes = np.zeros(SHAPES**4, np.int32)
    for rank, pattern in enumerate(PATTERNS):
        if not is_blank(pattern):
            codes[np.array(list(permutations(pattern))) @ SHAPES ** np.arange(4)] = rank
    codes[TAKEN] = STONE
    return codes


def code_groups() -> NDArray[np.int64]:
    """For each code, the groups whose rows add up to its row, where group 0 adds nothing.

    They are its pairs and triples of shapes and itself, so a rare pattern borrows from the common
    ones that resemble it. The codes of a side that can foul follow, and add groups of their own.
    """
    numbers: dict[tuple[int, ...], int] = {}

    def number(group: tuple[int, ...]) -> int:
        return 0 if is_blank(group) else numbers.setdefault(group, len(numbers) + 1)

    rows = [
        [number(group) for count in (2, 3, 4) for group in combinations(pattern, count)]
        for pattern in PATTERNS
    ]
    plain = np.array([*rows, [len(numbers) + 1] * len(rows[0])])
    own = np.where(plain > 0, plain + plain.max(), 0)
    return np.block([[plain, np.zeros_like(plain)], [plain, own]])


def line_groups() -> NDArray[np.int64]:
    """For each straight line and then each diagonal, its row: the same as its mirror image's, and
    0 if it has no stone."""
    folded = np.minimum(np.arange(LINES), (LINE_SLOTS[:, ::-1] << LINE_SHIFTS).sum(axis=1))
    groups = np.concatenate([folded, folded + LINES]) * HAS_STONE
    return np.unique(groups, return_inverse=True)[1].astype(np.int64)


def opposite_lines() -> NDArray[np.int64]:
    """Each line as the other side sees it."""
    lines = (np.array([0, OTHER, OWN, EDGE])[LINE_SLOTS] << LINE_SHIFTS).sum(axis=1)
    return np.concatenate([lines, lines + LINES])


def gate_groups() -> NDArray[np.int64]:
    """All gates share group 1, and each has one for either side's shape and one of its own."""
    gates = np.arange(GATES)
    shapes = np.where(gates < OWN_STONE_GATE, [gates // SHAPES, gates % SHAPES + SHAPES], -2) + 2
    return np.stack([np.ones_like(gates), *shapes, gates + 2 * SHAPES + 2], axis=1)


def opposite_gates() -> NDArray[np.int64]:
    """Each gate as the other side sees it."""
    pairs = np.arange(OWN_STONE_GATE).reshape(SHAPES, SHAPES).T
    return np.append(pairs, [OTHER_STONE_GATE, OWN_STONE_GATE])


def along_line(padded: Tensor, margin: int, way: int, step: int) -> Tensor:
    """For each point of boards with this margin, what lies so many steps from it."""
    up, across = DIRECTIONS[way]
    row, column, size = margin + step * up, margin + step * across, padded.shape[1] - 2 * margin
    return padded[:, row : row + size, column : column + size]


def shapes_along(shapes: Tensor, way: int) -> Tensor:
    return shapes.bitwise_right_shift(SHAPE_BITS * way).bitwise_and(SHAPES - 1)


def gate_indices(own: Tensor, other: Tensor, way: int) -> Tensor:
    gates = shapes_along(own, way) * SHAPES + shapes_along(other, way)
    gates = torch.where(own == TAKEN, OWN_STONE_GATE, gates)
    return torch.where(other == TAKEN, OTHER_STONE_GATE, gates)


def line_indices(own: Tensor, other: Tensor, way: int) -> Tensor:
    """Two bits for each of `STEPS`. The diagonals follow the straight lines."""
    stones = OWN * (own == TAKEN).int() + OTHER * (other == TAKEN).int()
    slots = functional.pad(stones, [REACH] * 4, value=EDGE)
    indices = torch.full_like(stones, way // 2 * LINES)
    for place, step in enumerate(STEPS):
        indices = indices + along_line(slots, REACH, way, step) * 4**place
    return indices
