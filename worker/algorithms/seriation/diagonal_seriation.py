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
from worker.algorithms.seriation.psi_effort import ROUNDS, sweeps_allowed, work_per_sweep
from worker.algorithms.solution import Side, Solution

SHORTEST_TRIAL = 100
TRIAL_FACTOR = 2
# The shares of a part's trials that start from a random order, and that only reheat the best.
RESTARTS, REFINEMENTS = 0.25, 0.2
# The temperature, as a share of the table's side, at which random orders begin to take shape.
RESTART_TEMPERATURE = 0.12
KICK_SHARE = 0.6
KICK_HEATS = 0.06, 0.5
REFINEMENT_HEATS = 0.02, 0.15
# At first the search goes on from a trial that is worse by about this share, and later from none.
TOLERANCE = 0.001


class DiagonalSeriation(Search):
    """Each part anneals many times and keeps the best: from the order of correspondence analysis,
    from random orders, from its best with a stretch moved or reversed, and from its best as it is.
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
        afresh = plan.start == "afresh"
        best = self._by_first_axis if afresh else _arrangement(self.best(earlier))
        sweeps = sweeps_allowed(matrix, plan.allowance)
        best = self._iterate(best, sweeps, afresh, generator, control)
        # An assignment's work grows with the cube of the side.
        affordable = 10 * max(matrix.shape) ** 3 < sweeps * work_per_sweep(matrix)
        if affordable and not control.out_of_time():
            best = reassigned(matrix, best)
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
        afresh: bool,
        generator: np.random.Generator,
        control: Control,
    ) -> Arrangement:
        trials = max(1, int(sweeps / max(SHORTEST_TRIAL, TRIAL_FACTOR * math.sqrt(sweeps))))
        current = best
        for trial in range(trials):
            if best.value == 0 or control.out_of_time():
                break
            width = self._annealer.band_width(best.value)
            orders, heat = (current.rows, current.columns), _log_uniform(generator, *KICK_HEATS)
            if afresh and trial == 0:
                heat = KICK_HEATS[1]
            elif afresh and trial < RESTARTS * trials:
                orders = generator.permutation(best.rows), generator.permutation(best.columns)
                heat = RESTART_TEMPERATURE / width
            elif trial + 1 > (1 - REFINEMENTS) * trials:
                orders, heat = (best.rows, best.columns), _log_uniform(generator, *REFINEMENT_HEATS)
            elif generator.random() < KICK_SHARE:
                orders = _kicked(current, generator)
            share = _share_of(control, trial, trials, best.value)
            found = self._annealer.anneal(orders, heat, width, sweeps // trials, generator, share)
            control.cut_short |= share.cut_short
            slack = TOLERANCE * (1 - trial / trials) * generator.exponential()
            current = found if found.value < current.value * (1 + slack) else current
            best = found if found.value < best.value else best
        return best


def diagonal_orders(
    matrix: csr_array, effort: Effort, seed: int, control: Control
) -> tuple[Ints, Ints]:
    """The row and column orders that `diagonal_seriation` gives, for any matrix.

    Empty rows and columns come last. With negative values, what exceeds the mean is arranged.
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


def _kicked(best: Arrangement, generator: np.random.Generator) -> tuple[Ints, Ints]:
    """On both sides alike, reverse a stretch, or exchange two neighbouring ones."""
    cuts = np.sort(generator.uniform(-0.15, 1.15, 3)).clip(0, 1)
    directions = generator.choice((1, -1), 2)
    exchange = generator.random() < 0.6

    def rearranged(order: Ints) -> Ints:
        head, first, second, tail = np.split(order, (cuts * len(order)).round().astype(int))
        if exchange:
            return np.concatenate([head, second[:: directions[0]], first[:: directions[1]], tail])
        return np.concatenate([head, first[::-1], second[:: directions[0]], tail])

    return rearranged(best.rows), rearranged(best.columns)


def _log_uniform(generator: np.random.Generator, low: float, high: float) -> float:
    return low * (high / low) ** generator.random()


def _share_of(control: Control, trial: int, trials: int, best: float) -> Control:
    return Control(
        control.deadline, lambda fraction, _: control.report((trial + fraction) / trials, best)
    )


def _candidate(best: Arrangement, proven: bool) -> Candidate:
    return Candidate(best.value, {"rows": best.rows, "columns": best.columns}, proven)


def _arrangement(candidate: Candidate) -> Arrangement:
    return Arrangement(candidate.arrays["rows"], candidate.arrays["columns"], candidate.value)
