"""The choice of group counts, by a penalised likelihood of the best χ² partition for each."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from worker.algorithms.arrays import Floats2D, presences
from worker.algorithms.blocks.partitioning.layout import weighted
from worker.algorithms.blocks.partitioning.partitioner import Partitioner
from worker.algorithms.blocks.partitioning.plan import Counts, Fixed
from worker.algorithms.criteria.blocks import is_sparse
from worker.algorithms.problem import Control, Problem

NO_STRUCTURE = (
    "A single block (1 × 1) scores higher than any of the group counts tried, so the table shows "
    "no clear group structure."
)
# A χ²/T this small is rounding error: the rows are proportional.
_NO_INERTIA = 1e-12


class Scan(NamedTuple):
    """A line for each pair of counts: the two counts, the partition's χ², and its score."""

    lines: Floats2D
    single_block_score: float

    @property
    def best(self) -> Counts:
        """Of equal scores, the one with the fewest groups."""
        rows, columns = self.lines[self.lines[:, 3].argmax(), :2]
        return int(rows), int(columns)

    @property
    def finds_structure(self) -> bool:
        return bool(self.lines[:, 3].max() >= self.single_block_score)


def scan_counts(
    matrix: csr_array, tried: Sequence[Sequence[int]], fixed: Fixed, control: Control
) -> Scan:
    """Score each pair of the `tried` counts that the rows and columns with amounts can fill.

    The score is L/φ + Σ n_g ln(n_g/n) + Σ m_h ln(m_h/m) − ½[(p−1) ln n + (q−1) ln m + pq ln nm],
    with L = Σ S_gh ln(S_gh·T / (S_g·S_h)) over the block sums, and φ = χ²(X) / ((n−1)(m−1)).
    Each partition starts from its neighbour's. No seed or effort enters, only the table.
    """
    matrix, fixed = _without_empty(presences(matrix) if is_sparse(matrix) else matrix, fixed)
    table = weighted(matrix, "chi_square", "presence", fixed)
    row_counts, column_counts = (
        sorted({min(count, items) for count in counts}) if groups is None else [items]
        for counts, groups, items in zip(tried, fixed, table.shape, strict=True)
    )
    path = [
        (rows, columns)
        for turn, rows in enumerate(row_counts)
        for columns in column_counts[:: -1 if turn % 2 else 1]
    ]
    most = row_counts[-1], column_counts[-1]
    partitioner = Partitioner(table, most, np.random.default_rng(0), Control(control.deadline))
    partitioner.build(path[0])
    inertia, freedom = table.most_worth - 1, math.prod(items - 1 for items in matrix.shape)
    inverse_dispersion = freedom / (inertia * table.factor) if inertia > _NO_INERTIA else 0.0
    lines = []
    for counts in path:
        found = partitioner.step(counts, budget=partitioner.plan(counts).scan_work)
        sizes = [
            side.sizes[:count] if groups is None else np.bincount(groups)
            for side, count, groups in zip(partitioner.sides, counts, fixed, strict=True)
        ]
        score = _information(partitioner.block_sums()) * inverse_dispersion - _penalty(
            sizes, matrix.shape
        )
        lines.append((*counts, max(table.offset + table.factor * found.worth, 0), score))
        control.report(len(lines) / len(path))
        if control.out_of_time():
            break
    return Scan(np.array(sorted(lines)), -0.5 * math.log(math.prod(matrix.shape)))


def by_counts(lines: list[dict[str, Any]], problem: Problem) -> list[dict[str, Any]]:
    """For the details: sorted by the count of the user's rows, then of their columns."""
    keys = ("row_groups", "column_groups")[:: -1 if problem.transposed else 1]
    return sorted(lines, key=lambda line: [line[key] for key in keys])


def _without_empty(matrix: csr_array, fixed: Fixed) -> tuple[csr_array, Fixed]:
    """An all-zero table leaves one cell, and so one group on each side."""
    kept = [
        np.flatnonzero(matrix.count_nonzero(axis=axis)) if matrix.nnz else [0] for axis in (1, 0)
    ]
    if tuple(map(len, kept)) == matrix.shape:
        return matrix, fixed
    rows, columns = (
        None if groups is None else np.unique(groups[items], return_inverse=True)[1]
        for groups, items in zip(fixed, kept, strict=True)
    )
    return matrix[kept[0]][:, kept[1]], (rows, columns)


def _information(sums: Floats2D) -> float:
    sums = np.maximum(sums, 0)
    margins = np.concatenate([sums.sum(axis=0), sums.sum(axis=1)])
    total = sums.sum()
    return float(xlogy(sums, sums).sum() - xlogy(margins, margins).sum() + xlogy(total, total))


def _penalty(sizes: list[np.ndarray], shape: Counts) -> float:
    penalty = 0.5 * len(sizes[0]) * len(sizes[1]) * math.log(math.prod(shape))
    for side, items in zip(sizes, shape, strict=True):
        penalty += 0.5 * (len(side) - 1) * math.log(items) - side @ np.log(side / items)
    return float(penalty)
