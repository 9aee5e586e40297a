"""Every cross-partition of a tiny table, one after another.

A side's partitions are the restricted growth strings with exactly its count of groups: each item
is in a group that an earlier one has, or in the next.
"""

import numpy as np

from worker.algorithms.arrays import Ints
from worker.algorithms.blocks.partitioning.state import (
    Grouping,
    Scoring,
    Walk,
    copy_into,
    move,
    rate_groups,
)
from worker.algorithms.compiled import inner, kernel


def first_partition(items: int, count: int) -> Ints:
    return np.maximum(np.arange(items) - (items - count), 0)


@inner
def _advance(side: Grouping, other: Grouping) -> bool:
    """Go to the next partition; after the last, return to the first and say False."""
    items, count = len(side.groups), side.count[0]
    pivot, highest_at_pivot, highest = 0, 0, 0
    for item in range(1, items):
        group = side.groups[item]
        if group <= highest and group < count - 1:
            pivot, highest_at_pivot = item, max(highest, group + 1)
        highest = max(highest, group)
    if pivot:
        move(side, other, pivot, side.groups[pivot] + 1)
    for item in range(pivot + 1, items):
        needed = item - (items - count)
        group = needed if needed > highest_at_pivot else 0
        if group != side.groups[item]:
            move(side, other, item, group)
    return pivot > 0


@kernel
def try_partitions(
    rows: Grouping, columns: Grouping, scoring: Scoring, walk: Walk, best: float, steps: int
) -> tuple[float, bool]:
    """Try the next `steps` partitions; returns the best worth, and whether none is left."""
    for _ in range(steps):
        worth = rate_groups(rows, columns, scoring)
        if worth > best + scoring.tolerance:
            best = worth
            copy_into(walk.best_rows, rows.groups)
            copy_into(walk.best_columns, columns.groups)
        if not (_advance(rows, columns) or _advance(columns, rows)):
            return best, True
    return best, False
