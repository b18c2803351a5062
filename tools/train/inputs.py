"""How the network numbers what it sees. `src/core/engine/eval/network` numbers it the same way."""

from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

ROLES = 5
RENJU_BLACK, RENJU_WHITE = 1, 2
DANGERS = 3

SHAPES = 16
# The best shape that a line with no stone on it can have.
LAST_BLANK_SHAPE = 2
# A point's code is the rank of its four shapes, or this for a stone of that side.
STONE = 3876
CODES = STONE + 1

REACH = 3
STEPS = [step for step in range(-REACH, REACH + 1) if step]
LINES = 4 ** len(STEPS)
OWN, OTHER, EDGE = 1, 2, 3
# Up and across: two straight lines, then two diagonals.
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1)]


def code_groups() -> NDArray[np.int64]:
    """For each code, the groups whose rows add up to its row, where group 0 adds nothing.

    They are its pairs and triples of shapes and itself, so a rare pattern borrows from the common
    ones that resemble it. The codes of a side that can foul follow, and add groups of their own.
    """
    numbers: dict[tuple[int, ...], int] = {}

    def number(group: tuple[int, ...]) -> int:
        return 0 if max(group) <= LAST_BLANK_SHAPE else numbers.setdefault(group, len(numbers) + 1)

    patterns = sorted(combinations_with_replacement(range(SHAPES), 4), key=lambda it: it[::-1])
    rows = [
        [number(group) for count in (2, 3, 4) for group in combinations(pattern, count)]
        for pattern in patterns
    ]
    plain = np.array([*rows, [len(numbers) + 1] * len(rows[0])])
    own = np.where(plain > 0, plain + plain.max(), 0)
    return np.block([[plain, np.zeros_like(plain)], [plain, own]])


def line_groups() -> NDArray[np.int64]:
    """For each straight line and then each diagonal, its row: the same as its mirror image's, and
    0 if it has no stone."""
    shifts = 2 * np.arange(len(STEPS))
    slots = np.arange(LINES)[:, None] >> shifts & 3
    folded = np.minimum(np.arange(LINES), (slots[:, ::-1] << shifts).sum(axis=1))
    has_stone = np.isin(slots, [OWN, OTHER]).any(axis=1)
    groups = np.concatenate([folded, folded + LINES]) * np.tile(has_stone, 2)
    return np.unique(groups, return_inverse=True)[1].astype(np.int64)


def line_indices(own: NDArray[np.int16], other: NDArray[np.int16]) -> NDArray[np.int64]:
    """For each direction and each point of these boards, two bits for each of `STEPS`."""
    boards, size, _ = own.shape
    slots = np.full((boards, size + 2 * REACH, size + 2 * REACH), EDGE, np.int16)
    slots[:, REACH:-REACH, REACH:-REACH] = OWN * (own == STONE) + OTHER * (other == STONE)
    indices = np.zeros((len(DIRECTIONS), *own.shape), np.int16)
    for index, (up, across) in zip(indices, DIRECTIONS, strict=True):
        for place, step in enumerate(STEPS):
            row, column = REACH + step * up, REACH + step * across
            index |= slots[:, row : row + size, column : column + size] << 2 * place
    indices[2:] += LINES
    return indices.reshape(len(DIRECTIONS), -1).astype(np.int64)
