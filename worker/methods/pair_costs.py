"""How long it takes to compare all pairs of a side's items."""

from worker.algorithms.problem import Problem


def seconds_for_distances(problem: Problem, axis: int) -> float:
    """Each pair costs a little, and a little more for each cell that the two share."""
    pairs = problem.shape[axis] ** 2
    if problem.kind != "data":
        return 3e-9 * pairs
    sharing = problem.matrix.count_nonzero(axis=axis).astype(float)
    return 4e-9 * pairs + 5e-10 * float(sharing @ sharing)
