"""The orders of rows and columns with the least psi (Podani 1994), by iterated annealing."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from worker.algorithms.arrays import Ints
from worker.algorithms.criteria.psi import psi_criterion, psi_rankings
from worker.algorithms.ordination import correspondence_analysis
from worker.algorithms.problem import Control, Effort, Items, Problem
from worker.algorithms.search import Candidate, Search, search_whole
from worker.algorithms.seriation.axis_order import order_by_axis
from worker.algorithms.seriation.diagonal_blocks import as_weights
from worker.algorithms.seriation.psi_annealing import Annealer, Arrangement, scored
from worker.algorithms.seriation.psi_assignment import can_enumerate, proven_best, reassigned
from worker.algorithms.seriation.psi_effort import ROUNDS, Start, sweeps_allowed, work_per_sweep
from worker.algorithms.seriation.psi_trials import opening, refinement, restart, variation
from worker.algorithms.solution import Side, Solution

SHORTEST_TRIAL = 100
# A fresh part begins with trials from random orders, and every part ends by refining its best.
RESTART_SHARES = {"afresh": 0.25, "best": 0.0}
REFINEMENT_SHARES = {"afresh": 0.3, "best": 0.6}
# At first the search goes on from a trial that is worse by about this share, and later from none.
TOLERANCE = 0.001
# Exact assignments seldom gain a larger share than this.
WORTH_POLISHING = 0.0003


class DiagonalSeriation(Search):
    """Each part anneals many times and keeps its best arrangement.

    It starts from the order of correspondence analysis, or from the earlier rounds' best.
    """

    sense = "min"

    def rounds(self) -> list[int]:
        return [plan.parts for plan in ROUNDS[self.problem.effort]]

    def run_part(
        self,
        number: int,
        earlier: Sequence[Candidate],
        generator: np.random.Generator,
        control: Control,
    ) -> Candidate:
        matrix = self.problem.matrix
        if can_enumerate(matrix):
            return _candidate(proven_best(matrix), proven=True)
        plan = [plan for plan in ROUNDS[self.problem.effort] for _ in range(plan.parts)][number]
        best = self._by_first_axis if plan.start == "afresh" else _arrangement(self.best(earlier))
        sweeps = sweeps_allowed(matrix, plan.allowance)
        best = self._iterate(best, sweeps, plan.start, generator, control)
        best = self._polished(best, sweeps // 10, control)
        return _candidate(best, proven=best.value == 0)

    def finish(self, best: Candidate) -> Solution:
        matrix, rows, columns = self.problem.matrix, best.arrays["rows"], best.arrays["columns"]
        row_ranking, column_ranking = psi_rankings(matrix, rows, columns)
        return Solution(
            Side(rows, ranking=row_ranking),
            Side(columns, ranking=column_ranking),
            psi_criterion(matrix, rows, columns, best.proven),
        )

    @cached_property
    def _annealer(self) -> Annealer:
        return Annealer(self.problem.matrix)

    @cached_property
    def _by_first_axis(self) -> Arrangement:
        axis = order_by_axis(self.problem.matrix, correspondence_analysis)
        return scored(self.problem.matrix, axis.rows.order, axis.columns.order)

    def _iterate(
        self,
        best: Arrangement,
        sweeps: int,
        start: Start,
        generator: np.random.Generator,
        control: Control,
    ) -> Arrangement:
        trials = max(1, int(sweeps / max(SHORTEST_TRIAL, 1.5 * math.sqrt(sweeps))))
        current = best
        for number in range(trials):
            if best.value == 0 or control.out_of_time():
                break
            width = self._annealer.band_width(best.value)
            if number == 0:
                trial = opening(best)
            elif number < RESTART_SHARES[start] * trials:
                trial = restart(best, width, generator)
            elif number < (1 - REFINEMENT_SHARES[start]) * trials:
                trial = variation(current, generator)
            else:
                trial = refinement(best, generator)
            share = _share_of(control, number, trials, best.value)
            found = self._annealer.anneal(trial, width, sweeps // trials, generator, share)
            control.cut_short |= share.cut_short
            if found.value < best.value * (1 + WORTH_POLISHING):
                found = self._polished(found, 2 * sweeps // trials, control)
            slack = TOLERANCE * (1 - number / trials) * generator.exponential()
            current = found if found.value < current.value * (1 + slack) else current
            best = found if found.value < best.value else best
        return best

    def _polished(self, arrangement: Arrangement, sweeps: int, control: Control) -> Arrangement:
        """After exact assignments, if their cubic work is less than that of so many sweeps."""
        matrix = self.problem.matrix
        if max(matrix.shape) ** 3 > sweeps * work_per_sweep(matrix) or control.out_of_time():
            return arrangement
        return reassigned(matrix, arrangement)


def diagonal_orders(
    matrix: csr_array, effort: Effort, seed: int, control: Control
) -> tuple[Ints, Ints]:
    """The row and column orders that `diagonal_seriation` gives, for any matrix.

    Empty rows and columns come last. A table with negative values is shifted to amounts.
    """
    weights = as_weights(matrix)
    filled = [weights.count_nonzero(axis=1 - axis) > 0 for axis in (0, 1)]
    kept = [np.flatnonzero(side) for side in filled]
    if len(kept[0]) < len(kept[1]):
        return diagonal_orders(weights.T.tocsr(), effort, seed, control)[::-1]
    if len(kept[0]):
        items = (
            Items("row", len(filled[0]), None, kept[0]),
            Items("column", len(filled[1]), None, kept[1]),
        )
        problem = Problem(weights[kept[0]][:, kept[1]], "data", {}, effort, seed, items)
        best = _arrangement(search_whole(DiagonalSeriation(problem), control).best)
        kept = [kept[0][best.rows], kept[1][best.columns]]
    rows, columns = (np.append(kept[axis], np.flatnonzero(~filled[axis])) for axis in (0, 1))
    return rows, columns


def _share_of(control: Control, trial: int, trials: int, best: float) -> Control:
    return Control(
        control.deadline, lambda fraction, _: control.report((trial + fraction) / trials, best)
    )


def _candidate(best: Arrangement, proven: bool) -> Candidate:
    return Candidate(best.value, {"rows": best.rows, "columns": best.columns}, proven)


def _arrangement(candidate: Candidate) -> Arrangement:
    return Arrangement(candidate.arrays["rows"], candidate.arrays["columns"], candidate.value)
