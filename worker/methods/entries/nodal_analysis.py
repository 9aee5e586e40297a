from worker.algorithms.problem import COLUMNS, ROWS, Problem
from worker.methods.fields import GroupCount
from worker.methods.method import Method, SizeLimit
from worker.validation import StrictSchema, about


def _count_field(axis: int, noun: str) -> GroupCount:
    description = (
        f"The number of {noun} groups at which dividing stops; unless given, the square root of "
        f"the number of {noun}s, 12 at most."
    )
    return GroupCount(axis, load_default=None, metadata=about(description))


class NodalAnalysisParams(StrictSchema):
    row_groups = _count_field(ROWS, "row")
    column_groups = _count_field(COLUMNS, "column")


def _seconds(problem: Problem) -> float:
    rows, columns = problem.shape
    row_groups, column_groups = (
        problem.params[name] or 12 for name in ("row_groups", "column_groups")
    )
    pairs = min(row_groups, 50) * columns**2 + min(column_groups, 50) * rows**2
    return 1e-3 * (row_groups + column_groups) + 8e-9 * pairs


METHOD = Method(
    name="nodal_analysis",
    family="partitions",
    summary="Plot groups keyed by the presence of single species, and species groups keyed by "
    "single plots.",
    params=NodalAnalysisParams,
    solver="worker.algorithms.blocks.nodal_analysis:nodal_analysis",
    seconds=_seconds,
    limits=[SizeLimit("rows_or_columns", 10_000, "twinspan")],
    examples=[{}, {"row_groups": 3, "column_groups": 6}, {"row_groups": 1, "column_groups": 20}],
)
