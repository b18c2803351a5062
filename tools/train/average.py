"""The mean of two networks, one of which was fitted on from the other."""

import numpy as np

from .export import HEADER, TABLE_ROWS
from .tables import POINT_PARTS

# The point tables come first, and alone have one byte for a number.
POINT_BYTES = 2 * TABLE_ROWS * sum(POINT_PARTS)


def average(first: bytes, second: bytes) -> bytes:
    if not (first.startswith(HEADER) and second.startswith(HEADER)):
        raise ValueError("these weights are no network of this version")
    end = len(HEADER) + POINT_BYTES
    sections = [HEADER]
    for section, kind in (slice(len(HEADER), end), "i1"), (slice(end, None), "<i2"):
        mean = np.mean([np.frombuffer(it[section], kind) for it in (first, second)], axis=0)
        # Equal numbers must round alike, or a turned position would get another score.
        sections.append(mean.round().astype(kind).tobytes())
    return b"".join(sections)
