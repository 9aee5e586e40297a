from worker.algorithms.problem import COLUMNS, ROWS
from worker.algorithms.seriation.psi_effort import estimated_seconds
from worker.methods.method import Method, always
from worker.validation import StrictSchema


class DiagonalSeriationParams(StrictSchema):
    """It has none."""


METHOD = Method(
    name="diagonal_seriation",
    family="seriation",
    summary="Orders species and plots so that the amounts lie as near the diagonal as they can.",
    params=DiagonalSeriationParams,
    solver="worker.algorithms.seriation.diagonal_seriation:DiagonalSeriation",
    seconds=lambda problem: estimated_seconds(problem.matrix, problem.effort),
    needs_amounts=always,
    sets_aside_empty=lambda _: (ROWS, COLUMNS),
)
