"""How much work each part of the search for psi gets, in sweeps over the table."""

from typing import Literal, NamedTuple

from scipy.sparse import csr_array

from worker.algorithms.problem import Effort

Start = Literal["afresh", "best"]


class Allowance(NamedTuple):
    """Work counts about a nanosecond. `work` is the norm, and the others bound it by size."""

    work: float
    most_sweeps_per_item: int
    least_sweeps: int
    most_work: float


class Round(NamedTuple):
    parts: int
    start: Start
    allowance: Allowance


_QUICK = Allowance(4.6e7, 25, 100, 1e9)
_NORMAL = Allowance(2.7e8, 30, 1500, 2.4e9)
_THOROUGH = Allowance(1.6e9, 400, 6000, 8e9)

ROUNDS: dict[Effort, list[Round]] = {"quick": [Round(1, "afresh", _QUICK)]}
_PAIRS = [Round(2, "afresh", _NORMAL), Round(2, "best", _NORMAL)]
ROUNDS["normal"] = [*ROUNDS["quick"], *_PAIRS, *_PAIRS]
# Normal effort runs the parts after these only where they disagree, and if it has time to spare.
USUAL_PARTS = 5
ROUNDS["thorough"] = [
    *ROUNDS["normal"],
    Round(4, "afresh", _THOROUGH),
    Round(2, "best", _THOROUGH),
    Round(2, "best", _THOROUGH),
]
# The rows and columns from which on a table gets all of `least_sweeps`, however long they take.
LARGE_TABLE = 1500
# With fewer, annealing leaves a table worse than it found it.
FEWEST_SWEEPS = 30


def work_per_sweep(matrix: csr_array) -> int:
    return 3 * matrix.nnz + 75 * sum(matrix.shape)


def _work_in_all(matrix: csr_array) -> int:
    """A sweep with its share of the moves of segments."""
    work = work_per_sweep(matrix)
    return work + min(work // 2, 400_000) + 4000


def sweeps_allowed(matrix: csr_array, allowance: Allowance) -> int:
    cost = _work_in_all(matrix)
    items = sum(matrix.shape)
    sweeps = max(allowance.work / cost, allowance.least_sweeps * min(1, items / LARGE_TABLE))
    most = min(allowance.most_sweeps_per_item * items, allowance.most_work / cost)
    return max(int(min(sweeps, most)), FEWEST_SWEEPS)


def has_time_to_spare(matrix: csr_array) -> bool:
    return _NORMAL.least_sweeps * _work_in_all(matrix) <= _NORMAL.most_work


def estimated_seconds(matrix: csr_array, effort: Effort) -> float:
    parts = [plan.allowance for plan in ROUNDS[effort] for _ in range(plan.parts)]
    usual = parts[:USUAL_PARTS] if effort == "normal" else parts
    sweeps = sum(sweeps_allowed(matrix, allowance) for allowance in usual)
    return 1e-9 * sweeps * _work_in_all(matrix)
