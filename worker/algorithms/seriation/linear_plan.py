"""The parts of a search for `linear`, and their work. A unit of work is one place weighed."""

from typing import Literal, NamedTuple

from worker.algorithms.problem import EFFORTS, Effort

ALWAYS_EXACT = 20
EXACT_AT_THOROUGH = 25


class Part(NamedTuple):
    way: Literal["exact", "fresh", "continued"]
    work: int


def plan(count: int, effort: Effort) -> list[list[Part]]:
    """The rounds for this many objects."""
    exact = Part("exact", 2**count * count // 2) if count <= EXACT_AT_THOROUGH else None
    if exact and count <= ALWAYS_EXACT:
        return [[exact]]
    pairs = count**2
    quick = min(400 * pairs, 20_000_000)
    normal = max(2_000_000, min(6 * count**3, 50_000_000), min(40 * pairs, 1_500_000_000))
    thorough = min(30 * normal, 6_000_000_000)
    long_rounds = [[Part("fresh", thorough)] * 8, *[[Part("continued", thorough)] * 2] * 3]
    rounds = [
        [[Part("fresh", quick)] * 2],
        [[Part("fresh", normal)] * 4, *[[Part("continued", normal)] * 2] * 2],
        [[exact]] if exact else long_rounds,
    ]
    return [parts for added in rounds[: EFFORTS.index(effort) + 1] for parts in added]
