"""Makes the features point by point, which suits a GPU."""

import torch
from torch import Tensor
from torch.nn import functional

from .inputs import WAYS, along_line, gate_indices, line_indices
from .samples import Batch
from .tables import POINT_PARTS, Tables, for_other_side

COPIES = 16


def look_up(rows: Tensor, indices: Tensor) -> Tensor:
    """A GPU adds up a row's gradients one at a time, and most points share a few rows. So they are
    spread over copies."""
    copies = torch.arange(indices.numel(), device=rows.device) % COPIES
    spread = rows.repeat(COPIES, 1).index_select(0, indices.flatten() + copies * len(rows))
    return spread.view(*indices.shape, -1)


def features_and_tallies(tables: Tables, batch: Batch) -> tuple[Tensor, Tensor]:
    """The features by board and point, before they are rectified, and each board's tallies."""
    own, other = tables.codes(batch)
    kept, sent, tallies = (
        look_up(rows, own) + look_up(for_other_side(rows), other)
        for rows in torch.split(tables.point_rows(), POINT_PARTS, dim=1)
    )
    lines, gates, sent = tables.both_lines(), tables.both_gates().unbind(dim=1), sent.relu()
    features = kept + sent * tables.both_echoes()
    for way in WAYS:
        features = features + look_up(lines, line_indices(batch.own, batch.other, way))
        gate = gate_indices(batch.own, batch.other, way)
        for step, rows in enumerate(gates, 1):
            padded = functional.pad(sent * look_up(rows, gate), [0, 0, step, step, step, step])
            features = features + along_line(padded, step, way, step)
            features = features + along_line(padded, step, way, -step)
    return features.flatten(1, 2), tallies.relu().sum(dim=(1, 2))
