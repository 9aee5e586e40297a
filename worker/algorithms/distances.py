"""Distances between all pairs of a sparse table's rows, from the cells that they share."""

import numpy as np
from scipy.sparse import csr_array, hstack

from worker.algorithms.arrays import Floats, Floats2D, Ints, Sparse, by_columns, by_rows, presences
from worker.algorithms.compiled import inner, kernel
from worker.algorithms.problem import Problem

_PRODUCT, _EUCLIDEAN, _MANHATTAN, _BRAY_CURTIS, _JACCARD = range(5)
_TILE = 32
# A difference below this share of its terms has lost too many digits, and is summed afresh.
_CANCELLATION = 1e-3


def row_distances(matrix: csr_array, metric: str) -> Floats2D:
    """The square matrix of distances between rows. Two empty rows are at distance 0."""
    match metric:
        case "euclidean":
            return _all_pairs(matrix, _EUCLIDEAN)
        case "chord":
            return _all_pairs(unit_rows(matrix), _EUCLIDEAN)
        case "manhattan":
            # With a column for each sign, |a − b| = a + b − 2·min(a, b) holds for any values.
            return _all_pairs(hstack([matrix.maximum(0), (-matrix).maximum(0)]), _MANHATTAN)
        case "bray_curtis":
            return _all_pairs(matrix, _BRAY_CURTIS)
        case "sorensen":
            return _all_pairs(presences(matrix), _BRAY_CURTIS)
        case "jaccard":
            return _all_pairs(presences(matrix), _JACCARD)
    raise ValueError(f"Unknown metric {metric!r}.")


def row_products(matrix: csr_array) -> Floats2D:
    """The square matrix of inner products between different rows, with a zero diagonal."""
    return _all_pairs(matrix, _PRODUCT)


def object_proximities(problem: Problem) -> Floats2D:
    """What criteria are computed on: distances by `metric`, or the table's own values."""
    if problem.kind == "data":
        return row_distances(problem.matrix.T, problem.params["metric"])
    return np.ascontiguousarray(problem.matrix.toarray())


def object_distances(problem: Problem) -> Floats2D:
    """Like `object_proximities`, but similarities are subtracted from their maximum."""
    values = object_proximities(problem)
    if problem.kind == "similarities":
        np.subtract(values.max(), values, out=values)
    np.fill_diagonal(values, 0.0)
    return values


def unit_rows(matrix: csr_array) -> csr_array:
    """Each row divided by its length; an empty one stays empty."""
    scaled = matrix.tocsr().astype(np.float64)
    lengths = np.sqrt(scaled.power(2).sum(axis=1))
    scaled.data /= np.repeat(np.where(lengths > 0, lengths, 1.0), np.diff(scaled.indptr))
    return scaled


def _all_pairs(matrix: csr_array, formula: int) -> Floats2D:
    matrix = matrix.tocsr()
    if not matrix.has_sorted_indices:
        matrix = matrix.sorted_indices()
    count = matrix.shape[0]
    columns = by_columns(matrix)
    pairs = np.zeros((count, count))
    _fill_pairs(
        by_rows(matrix), columns, formula, columns.starts[1:].copy(), np.zeros(count), pairs
    )
    return pairs


@inner
def _summed_differences(rows: Sparse, first: int, second: int, squared: bool) -> float:
    starts, others, values = rows
    here, there = starts[first], starts[second]
    total = 0.0
    while here < starts[first + 1] or there < starts[second + 1]:
        first_column = others[here] if here < starts[first + 1] else 2**31
        second_column = others[there] if there < starts[second + 1] else 2**31
        difference = 0.0
        if first_column <= second_column:
            difference += values[here]
            here += 1
        if second_column <= first_column:
            difference -= values[there]
            there += 1
        total += difference * difference if squared else abs(difference)
    return total


@inner
def _mirror_upper_triangle(pairs: Floats2D) -> None:
    count = len(pairs)
    for tile in range(0, count, _TILE):
        for row in range(tile, count):
            for column in range(tile, min(tile + _TILE, row)):
                pairs[row, column] = pairs[column, row]


@kernel
def _fill_pairs(
    rows: Sparse, columns: Sparse, formula: int, cursors: Ints, sizes: Floats, pairs: Floats2D
) -> None:
    """From the last row up, so that a column's cells from its cursor on are the later rows'."""
    count = len(pairs)
    by_products = formula <= _EUCLIDEAN
    for row in range(count - 1, -1, -1):
        shared = pairs[row]
        for cell in range(rows.starts[row], rows.starts[row + 1]):
            column, value = rows.others[cell], rows.values[cell]
            cursors[column] -= 1
            for below in range(np.uint64(cursors[column]), np.uint64(columns.starts[column + 1])):
                other_value = columns.values[below]
                term = value * other_value if by_products else min(value, other_value)
                shared[np.uint32(columns.others[below])] += term
        sizes[row] = shared[row]
        shared[row] = 0.0
        if formula == _PRODUCT:
            continue
        for other in range(row + 1, count):
            both = sizes[row] + sizes[other]
            distance = both - 2 * shared[other]
            if distance < _CANCELLATION * both:
                distance = _summed_differences(rows, row, other, by_products)
            if formula == _EUCLIDEAN:
                distance = np.sqrt(distance)
            elif formula != _MANHATTAN and both > 0:
                distance /= both - shared[other] if formula == _JACCARD else both
            shared[other] = distance
    _mirror_upper_triangle(pairs)
