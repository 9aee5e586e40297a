"""Annealing sweeps for psi, which rearrange one side while the other stands still.

With the other side fixed, an item's cost Σ x·|place − place of the cell's other item| depends on
its own place alone. A sweep cuts the side into windows and tabulates each item's cost at `KNOTS`
points of its window, in one pass over the cells. An exchange of two items then costs two look-ups,
however many cells they have. The table is exact in a window of at most `KNOTS` items; in a longer
one it is interpolated, and only exchanges across a knot's spacing or more are tried.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as unsigned  # An unsigned index spares numba's test for negative ones.

from worker.algorithms.arrays import Floats, Floats2D, Ints, Sparse, Words
from worker.algorithms.compiled import inner, inner_simd, kernel
from worker.algorithms.randomness import random_below, random_unit

KNOTS = 32
# The exchanges offered to each item in a sweep, at distances from a knot's spacing to the window.
PASSES = 10
SHIFTED_PASSES = 7
# Quantiles of the exponential distribution, for the Metropolis rule without logarithms.
QUANTILES = 4096
_EXPONENTIAL = -np.log((np.arange(QUANTILES) + 0.5) / QUANTILES)


class Line(NamedTuple):
    """Rows or columns. `places` is position / count, and `heats` scales an item's temperature."""

    cells: Sparse
    order: Ints
    places: Floats
    heats: Floats


class Window(NamedTuple):
    """Scratch space. `costs` goes by an item's slot at the start, the others by the slot now."""

    costs: Floats2D
    bends: Floats
    origins: Ints
    paid: Floats
    heats: Floats


def new_window(size: int) -> Window:
    return Window(
        np.zeros((size, KNOTS + 1)),
        np.zeros(KNOTS + 1),
        np.zeros(size, np.int64),
        np.zeros(size),
        np.zeros(size),
    )


@inner_simd
def _tabulate(
    line: Line, other_places: Floats, window: Window, first: int, count: int, grid: tuple
) -> None:
    """Half of each item's cost at the knots, in units of their spacing and up to a constant."""
    starts, others, values = line.cells
    costs, bends = window.costs, window.bends
    density, phase, knots = grid
    stretch, shift = len(line.order) * density, phase - (first + 1) * density
    for slot in range(count):
        item = line.order[first + slot]
        own_point = slot * density + phase
        weight, paid = 0.0, 0.0
        for cell in range(unsigned(starts[item]), unsigned(starts[item + 1])):
            point = min(max(other_places[unsigned(others[cell])] * stretch + shift, 0.0), knots - 1)
            knot = int(point)
            beyond = (point - knot) * values[cell]
            bends[unsigned(knot)] += values[cell] - beyond
            bends[unsigned(knot + 1)] += beyond
            weight += values[cell]
            paid += values[cell] * (abs(own_point - point) - point)
        slope, cost = -weight / 2, 0.0
        for knot in range(knots + 1):
            costs[slot, knot] = cost
            slope += bends[knot]
            cost += slope
            bends[knot] = 0.0
        window.paid[slot] = paid / 2
        window.origins[slot] = slot
        window.heats[slot] = line.heats[item]


@inner_simd
def _cost_at(costs: Floats2D, origin: int, point: float) -> float:
    knot = int(point)
    below = costs[unsigned(origin), unsigned(knot)]
    return below + (point - knot) * (costs[unsigned(origin), unsigned(knot + 1)] - below)


@inner_simd
def _exchange(window: Window, count: int, grid: tuple, temperature: float, state: Words) -> None:
    costs, _, origins, paid, heats = window
    density, phase, _ = grid
    for turn in range(PASSES):
        # Each slot from `low` to `high` meets the slot `reach` + `direction` × slot.
        if turn < SHIFTED_PASSES:
            exponent = (turn + random_unit(state)) / SHIFTED_PASSES
            reach, direction = int((count * density) ** exponent / density), 1
            low, high = 0, count - reach
        else:
            reach, direction = (
                int(count * (0.5 + (random_unit(state) + random_unit(state)) / 2)),
                -1,
            )
            low, high = max(0, reach - count + 1), int(reach + 1 - 1 / density) // 2
        quantile, stride = random_below(state, QUANTILES), random_below(state, QUANTILES) | 1
        for slot in range(low, high):
            partner = reach + direction * slot
            left, right = unsigned(slot), unsigned(partner)
            rising, falling = origins[left], origins[right]
            at_right = _cost_at(costs, rising, partner * density + phase)
            at_left = _cost_at(costs, falling, slot * density + phase)
            quantile = (quantile + stride) & (QUANTILES - 1)
            heat = heats[unsigned(rising)] + heats[unsigned(falling)]
            if at_left + at_right - paid[left] - paid[right] < (
                temperature * heat * _EXPONENTIAL[quantile]
            ):
                origins[left], origins[right] = falling, rising
                paid[left], paid[right] = at_left, at_right


@inner
def _sweep(
    line: Line, other_places: Floats, window: Window, span: float, temperature: float, state: Words
) -> None:
    order, origins = line.order, window.origins
    size = len(order)
    length = max(KNOTS, int(span * size))
    start = 0 if length >= size else -random_below(state, length)
    while start < size:
        first = max(start, 0)
        start += length
        count = min(start, size) - first
        # Knots per slot, where slot 0 lies among them, and their number.
        grid = (1.0, 0.0, count)
        if count > KNOTS:
            grid = ((KNOTS - 2) / (count - 1), random_unit(state), KNOTS)
        _tabulate(line, other_places, window, first, count, grid)
        _exchange(window, count, grid, temperature * size * grid[0] / 4, state)
        for slot in range(count):
            origins[slot] = order[first + origins[slot]]
        for slot in range(count):
            order[first + slot] = origins[slot]
            line.places[origins[slot]] = (first + slot + 1) / size


@kernel
def sweep_both_sides(
    rows: Line, columns: Line, window: Window, spans: Floats, temperatures: Floats, state: Words
) -> None:
    """One sweep of each side per temperature, in windows of the share `spans` of the side."""
    for step in range(len(spans)):
        _sweep(rows, columns.places, window, spans[step], temperatures[step], state)
        _sweep(columns, rows.places, window, spans[step], temperatures[step], state)
