"""The Hungarian method. Loading SciPy's would take longer than all the rest of reading a board."""

import numpy as np

from tilewright.core.arrays import Float64s, Int64s


def assigned(costs: Float64s | Int64s) -> Int64s:
    """Return each row's column in the cheapest assignment of a square table of finite costs."""
    count = len(costs)
    reduced = costs - costs.min(axis=1, keepdims=True).astype(np.float64)
    row_of = np.full(count, -1)
    row_of[reduced.argmin(axis=1)] = np.arange(count)
    for row in set(range(count)) - set(row_of.tolist()):
        _add_row(row, reduced, row_of)
    return np.argsort(row_of)


def _add_row(row: int, reduced: Float64s, row_of: Int64s) -> None:
    """Shift rows along the cheapest path to a free column, and keep their `reduced` costs at 0."""
    lengths, before = reduced[row].copy(), np.full(len(row_of), -1)
    is_done = np.zeros(len(row_of), bool)
    while row_of[col := int(np.where(is_done, np.inf, lengths).argmin())] >= 0:
        is_done[col] = True
        onward = lengths[col] + reduced[row_of[col]]
        is_shorter = ~is_done & (onward < lengths)
        lengths[is_shorter], before[is_shorter] = onward[is_shorter], col
    slack = lengths[col] - lengths[is_done]
    reduced[:, is_done] += slack
    reduced[row_of[is_done]] -= slack[:, None]
    reduced[row] -= lengths[col]
    while col >= 0:
        row_of[col], col = row_of[before[col]] if before[col] >= 0 else row, before[col]
