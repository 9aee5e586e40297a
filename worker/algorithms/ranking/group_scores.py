"""How well each variable separates given groups of objects, from its non-zero cells alone."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from worker.algorithms.arrays import Floats, Ints, membership, presences
from worker.algorithms.ranking.variables import (
    States,
    quotients,
    sums_by,
    variables_of_cells,
    without_noise,
    zero_counts,
)

# Rounding in a mean leaves a sum of squares of about this share of the total.
_SQUARED_ROUNDING = 1e-24


class Squares(NamedTuple):
    between: Floats
    within: Floats


def sums_of_squares(matrix: csr_array, groups: Ints) -> Squares:
    """Each is summed from deviations, so that neither is a small difference of large sums."""
    variables, objects = matrix.shape
    sizes = np.bincount(groups)
    variable_of = variables_of_cells(matrix)
    blocks, block_of, filled = np.unique(
        variable_of * len(sizes) + groups[matrix.indices], return_inverse=True, return_counts=True
    )
    block_variables, block_sizes = blocks // len(sizes), sizes[blocks % len(sizes)]
    block_means = sums_by(block_of, matrix.data, len(blocks)) / block_sizes
    means = matrix.sum(axis=1) / objects

    def per_variable(block_values: Floats | Ints) -> Floats:
        return sums_by(block_variables, block_values, variables)

    within = sums_by(variable_of, (matrix.data - block_means[block_of]) ** 2, variables)
    within += per_variable((block_sizes - filled) * block_means**2)
    between = per_variable(block_sizes * (block_means - means[block_variables]) ** 2)
    between += (objects - per_variable(block_sizes)) * means**2
    noise = _SQUARED_ROUNDING * (between + within)
    return Squares(between * (between > noise), within * (within > noise))


def f_ratios(squares: Squares, groups: Ints) -> Floats:
    """Between-group over within-group mean square (Jancey 1979); infinite if none is within."""
    count = groups.max() + 1
    return quotients(squares.between * (len(groups) - count), squares.within * (count - 1), np.inf)


def cramers_v(matrix: csr_array, states: States, groups: Ints) -> Floats:
    """V = √(χ² / (N·(min(groups, states) − 1))), with χ²/N = Σ n_gs² / (n_g·n_s) − 1."""
    variables, objects = matrix.shape
    inverse_sizes = 1 / np.bincount(groups)
    shape = (len(states.counts), len(inverse_sizes))
    joint = csr_array((np.ones(matrix.nnz), (states.of_cells, groups[matrix.indices])), shape=shape)
    of_values = sums_by(states.variables, joint.power(2) @ inverse_sizes / states.counts, variables)
    # With f_g cells stored in group g, the zeros give Σ (n_g − f_g)² / n_g.
    zeros = zero_counts(matrix).astype(np.float64)
    stored = presences(abs(matrix)) @ membership(groups).T
    of_zeros = quotients(2 * zeros - objects + stored.power(2) @ inverse_sizes, zeros, 0.0)
    state_counts = np.bincount(states.variables, minlength=variables) + (zeros > 0)
    contingency = without_noise(of_values + of_zeros - 1, 1.0)
    squared = quotients(contingency, np.minimum(state_counts, shape[1]) - 1.0, np.nan)
    return np.sqrt(squared).clip(max=1)
