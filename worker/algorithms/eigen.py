"""The leading eigenvectors of a symmetric matrix, the same on every run."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import eigh
from scipy.sparse.linalg import LinearOperator, eigsh

from worker.algorithms.arrays import Floats, Floats2D

# Up to this size a direct solver is faster than Lanczos iteration.
DIRECT_SIZE = 120
LANCZOS_TOLERANCE = 1e-13


def leading_eigenpairs(
    times: Callable[[Floats2D], Floats2D], whole: Callable[[], Floats2D], size: int, count: int
) -> tuple[Floats, Floats2D]:
    """The `count` largest eigenvalues, falling, and their unit vectors as columns.

    `times` multiplies the matrix by a column, and `whole` builds it, which few cases need.
    """
    if count == 0:
        return np.zeros(0), np.zeros((size, 0))
    if size <= max(DIRECT_SIZE, 8 * count):
        values, vectors = eigh(whole(), driver="evd", check_finite=False)
    else:
        values, vectors = _lanczos(times, size, count)
    return values[::-1][:count], with_fixed_signs(vectors[:, ::-1][:, :count])


def with_fixed_signs(vectors: Floats2D) -> Floats2D:
    """Each column's first clearly non-zero entry is negative, so axes rise along the input."""
    sizes = np.abs(vectors)
    first = np.argmax(sizes > 1e-3 * sizes.max(axis=0), axis=0)
    return vectors * np.where(vectors[first, np.arange(vectors.shape[1])] > 0, -1, 1)


def _lanczos(
    times: Callable[[Floats2D], Floats2D], size: int, count: int
) -> tuple[Floats, Floats2D]:
    generator = np.random.default_rng(0)
    start = generator.standard_normal(size)
    if not times(start[:, None]).any():
        return np.zeros(count), np.eye(size, count)
    operator = LinearOperator((size, size), lambda vector: times(vector[:, None]), dtype=float)
    basis = min(size, max(2 * count + 1, 24))
    return eigsh(
        operator, count, which="LA", v0=start, ncv=basis, tol=LANCZOS_TOLERANCE, rng=generator
    )
