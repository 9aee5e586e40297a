"""One cooling of an arrangement for psi: the schedule of temperatures and windows."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from worker.algorithms.arrays import Floats, Ints, by_columns, by_rows, positions
from worker.algorithms.criteria.psi import psi
from worker.algorithms.problem import Control
from worker.algorithms.randomness import new_state
from worker.algorithms.seriation.psi_effort import work_per_sweep
from worker.algorithms.seriation.psi_sweeps import KNOTS, Line, new_window, sweep_both_sides

WORK_PER_SLICE = 5e7
# Temperatures are multiples of the band's width. Above the first, whole groups of items still
# move; at the second, almost nothing does.
SETTING, FROZEN = 0.03, 1e-3
# A heavy item is kept hotter than a light one, by this power of its total. At one temperature
# the dominant species would freeze before the rest of the table had any order.
HEAT_EXPONENT = 0.5
_GOLDEN_RATIO = 0.618034


@dataclass(frozen=True)
class Arrangement:
    rows: Ints
    columns: Ints
    value: float


def scored(matrix: csr_array, rows: Ints, columns: Ints) -> Arrangement:
    return Arrangement(rows, columns, psi(matrix, rows, columns))


class Annealer:
    """For a table of amounts without empty rows or columns."""

    def __init__(self, matrix: csr_array) -> None:
        self.matrix = matrix
        self.total = float(matrix.sum())
        # The mean item weighs 1, so that temperatures don't depend on the table's units.
        weights = matrix * (sum(matrix.shape) / (2 * self.total))
        self.cells = by_rows(weights), by_columns(weights)
        self.heats = weights.sum(axis=1) ** HEAT_EXPONENT, weights.sum(axis=0) ** HEAT_EXPONENT
        self.window = new_window(max(matrix.shape))

    def band_width(self, value: float) -> float:
        """The mean distance of the amounts from the diagonal, as a share of the table's side."""
        return max(value / (self.total * sum(self.matrix.shape)), 1 / max(self.matrix.shape))

    def anneal(
        self,
        orders: tuple[Ints, Ints],
        heat: float,
        width: float,
        sweeps: int,
        generator: np.random.Generator,
        control: Control,
    ) -> Arrangement:
        """Cool from the temperature `heat` × `width` to zero, or until time is out."""
        rows, columns = (
            Line(cells, order.copy(), (positions(order) + 1) / len(order), heats)
            for cells, order, heats in zip(self.cells, orders, self.heats, strict=True)
        )
        temperatures = _cooling(heat, sweeps)
        spans = self._spans(temperatures, width)
        state = new_state(generator)
        step = max(1, int(WORK_PER_SLICE / work_per_sweep(self.matrix)))
        for start in range(0, sweeps, step):
            now = slice(start, start + step)
            sweep_both_sides(
                rows, columns, self.window, spans[now], temperatures[now] * width, state
            )
            if control.out_of_time():
                break
            control.report(min(1.0, (start + step) / sweeps))
        return scored(self.matrix, rows.order, columns.order)

    def _spans(self, temperatures: Floats, width: float) -> Floats:
        """Windows by turns: the whole side, the finest that matter, and sizes in between.

        A typical item strays by width × √temperature, so knots need be no closer than that.
        """
        finest = KNOTS * np.maximum(width * np.sqrt(temperatures), 1 / max(self.matrix.shape))
        exponents = np.arange(len(temperatures)) * _GOLDEN_RATIO % 1
        exponents[1::2] = 1
        exponents[::3] = 0
        return np.minimum(finest, 1) ** exponents


def _cooling(heat: float, sweeps: int) -> Floats:
    """Geometric down to `SETTING` for half the sweeps, then to `FROZEN`; the last few at zero."""
    logs = np.log([heat, min(heat / 2, SETTING), FROZEN])
    temperatures = np.exp(np.interp(np.arange(sweeps) / sweeps, [0, 0.5, 0.96], logs))
    temperatures[-max(sweeps // 25, 6) :] = 0
    return temperatures
