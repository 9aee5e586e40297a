"""What all rankings need to know of the variables, which are the rows of a sparse table."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from worker.algorithms.arrays import Flags, Floats, Ints
from worker.algorithms.problem import VARIABLES, Problem
from worker.algorithms.solution import TIE_TOLERANCE, Ranking, Side

# A difference this small beside the values it comes from is rounding error.
ROUNDING = 1e-12


class States(NamedTuple):
    """Each variable's distinct non-zero values, numbered by variable and then by value."""

    of_cells: Ints
    variables: Ints
    values: Floats
    counts: Ints


def states_of(matrix: csr_array) -> States:
    values, value_numbers = np.unique(matrix.data, return_inverse=True)
    stride = max(len(values), 1)
    keys, of_cells, counts = np.unique(
        variables_of_cells(matrix) * stride + value_numbers, return_inverse=True, return_counts=True
    )
    return States(of_cells, keys // stride, values[keys % stride], counts)


def variables_of_cells(matrix: csr_array) -> Ints:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def zero_counts(matrix: csr_array) -> Ints:
    return matrix.shape[1] - np.diff(matrix.indptr).astype(np.int64)


def sums_by(numbers: Ints, values: Floats | Ints, count: int) -> Floats:
    return np.bincount(numbers, values, count).astype(np.float64, copy=False)


def is_varying(matrix: csr_array) -> Flags:
    """A transform may leave a constant variable's values a few last digits apart."""
    highest, lowest = (extreme(axis=1).toarray() for extreme in (matrix.max, matrix.min))
    return highest - lowest > 4 * np.finfo(np.float64).eps * np.abs(highest)


def without_offsets(matrix: csr_array) -> csr_array:
    """Each row that is over half full, less its median; constant rows become empty.

    The table stays sparse, and no row's mean is then larger than its standard deviation, so
    sums of squares about the mean can be had from raw sums without losing digits.
    """
    variables, objects = matrix.shape
    full = np.flatnonzero(2 * zero_counts(matrix) < objects)
    if not len(full):
        return matrix
    medians = np.zeros((variables, 1))
    medians[full, 0] = np.quantile(matrix[full].toarray(), 0.5, axis=1, method="lower")
    shifted = matrix - csr_array(medians) @ csr_array(np.ones((1, objects)))
    shifted.data *= is_varying(matrix)[variables_of_cells(shifted)]
    shifted.eliminate_zeros()
    return shifted


def quotients(numerators: Floats | float, denominators: Floats, otherwise: float) -> Floats:
    """With a stated value where the denominator is zero."""
    fallback = np.full(len(denominators), otherwise)
    return np.divide(numerators, denominators, out=fallback, where=denominators > 0)


def without_noise(values: Floats, scales: Floats | float) -> Floats:
    """Zero for those non-negative results that are only the rounding error of a difference."""
    return np.where(values <= ROUNDING * scales, 0.0, values)


def percents(scores: Floats) -> Floats | None:
    total = np.nansum(scores)
    return 100 * scores / total if total > 0 else None


def first_of_largest(values: Floats) -> int:
    """The first of the largest values; those that differ only by rounding are equal."""
    largest = values.max()
    return int(np.argmax(values >= largest - TIE_TOLERANCE * abs(largest)))


def side_by_rank(ranking: Ranking) -> Side:
    return Side(ranking.order(), ranking=ranking)


def unranked_warnings(problem: Problem, unranked: Flags, reason: str) -> list[str]:
    side = problem.items[VARIABLES]
    if not unranked.any():
        return []
    return [f"Not ranked, as {reason}: {side.listing(side.kept[unranked])}."]
