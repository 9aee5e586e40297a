"""Where the trials of the search for psi start, and how hot."""

import numpy as np

from worker.algorithms.arrays import Ints
from worker.algorithms.seriation.psi_annealing import Arrangement, Trial

# The temperature, as a share of the table's side, at which random orders begin to take shape.
RESTART_TEMPERATURE = 0.12
# Ranges of heat: one in which groups of items can still pass each other, and one that keeps them.
LOOSENING, GENTLE = (0.06, 0.5), (0.02, 0.25)


def opening(start: Arrangement) -> Trial:
    return Trial((start.rows, start.columns), LOOSENING[1], moves_segments=True)


def restart(like: Arrangement, width: float, generator: np.random.Generator) -> Trial:
    orders = generator.permutation(like.rows), generator.permutation(like.columns)
    return Trial(orders, RESTART_TEMPERATURE / width, moves_segments=True)


def variation(current: Arrangement, generator: np.random.Generator) -> Trial:
    """Another sequence of the communities: by a blind kick, by moving segments, or by both."""
    choice = generator.random()
    orders = _kicked(current, generator) if choice < 0.6 else (current.rows, current.columns)
    return Trial(orders, _heat_in(LOOSENING, generator), moves_segments=choice > 0.25)


def refinement(best: Arrangement, generator: np.random.Generator) -> Trial:
    """The same sequence, reheated in one stretch, as a whole, or in its mirror image.

    A cooling gains in some places and loses in others, so a stretch alone more often gains. The
    mirror image has its own optimum, as psi's diagonal doesn't pass through the table's centre.
    """
    choice = generator.random()
    if choice < 0.7:
        centre, reach = generator.random(), generator.uniform(0.08, 0.25)
        stretch = centre - reach, centre + reach
        return Trial((best.rows, best.columns), _heat_in(LOOSENING, generator), stretch=stretch)
    direction = 1 if choice < 0.85 else -1
    return Trial((best.rows[::direction], best.columns[::direction]), _heat_in(GENTLE, generator))


def _kicked(current: Arrangement, generator: np.random.Generator) -> tuple[Ints, Ints]:
    """On both sides alike, reverse a stretch, or exchange two neighbouring ones."""
    # Cuts beyond the ends let stretches that reach a margin come up often.
    cuts = np.sort(generator.uniform(-0.15, 1.15, 3)).clip(0, 1)
    directions = generator.choice((1, -1), 2)
    exchange = generator.random() < 0.6

    def rearranged(order: Ints) -> Ints:
        head, first, second, tail = np.split(order, (cuts * len(order)).round().astype(int))
        if exchange:
            return np.concatenate([head, second[:: directions[0]], first[:: directions[1]], tail])
        return np.concatenate([head, first[::-1], second[:: directions[0]], tail])

    return rearranged(current.rows), rearranged(current.columns)


def _heat_in(bounds: tuple[float, float], generator: np.random.Generator) -> float:
    low, high = bounds
    return low * (high / low) ** generator.random()
