"""Turns and mirrors samples. The teacher has to learn that this changes nothing."""

from functools import cache

import torch
from torch import Tensor

from .inputs import SHAPE_BITS, TAKEN, shapes_along
from .samples import BEST, maps_of

SYMMETRIES = 8


def turned_boards(boards: Tensor, symmetry: int) -> Tensor:
    boards = boards.flip([axis for axis in (-1, -2) if symmetry & -axis])
    return boards.mT if symmetry & 4 else boards


@cache
def turned_shapes(symmetry: int, device: torch.device) -> Tensor:
    """A mirror swaps the diagonals, and a transposition the straight lines."""
    straight = [1, 0] if symmetry & 4 else [0, 1]
    diagonal = [3, 2] if symmetry % 4 in (1, 2) else [2, 3]
    shapes, turned = torch.arange(TAKEN + 1), torch.zeros(TAKEN + 1, dtype=torch.long)
    for place, way in enumerate(straight + diagonal):
        turned |= shapes_along(shapes, way) << SHAPE_BITS * place
    return turned.to(device, torch.int16)


@cache
def turned_points(symmetry: int, size: int, device: torch.device) -> Tensor:
    """Where each point goes. The last is for -1, which stays."""
    points = turned_boards(torch.arange(size * size).view(size, size), symmetry)
    return torch.cat([points.flatten().argsort(), torch.tensor([-1])]).to(device, torch.int16)


def turned(rows: Tensor, symmetry: int) -> Tensor:
    maps = turned_boards(maps_of(rows), symmetry)
    best = turned_points(symmetry, maps.shape[-1], rows.device)[rows[:, BEST, None].long()]
    shapes = turned_shapes(symmetry, rows.device)[maps[:, :2].long()]
    return torch.cat([rows[:, :BEST], best, shapes.flatten(1), maps[:, 2].flatten(1)], dim=1)
