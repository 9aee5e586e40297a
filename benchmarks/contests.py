"""Each criterion: the method that optimises it here, and the peers that come nearest."""

from dataclasses import dataclass, field
from itertools import product

from benchmarks.peers import NoResult, run_peer

BLOCK_PEERS = ("KMeans", "KMeans×10", "SpectralCoclustering")


@dataclass(frozen=True)
class Contest:
    method: str
    sense: str
    peers: tuple[str, ...]
    params: dict = field(default_factory=dict)


def _blocks(criterion, sense):
    params = {"criterion": criterion, "row_groups": 10, "column_groups": 10}
    return Contest("cross_partition", sense, BLOCK_PEERS, params)


CONTESTS = {
    "linear": Contest("distance_seriation", "max", ("QAP_LS", "ARSA"), {"metric": "euclidean"}),
    "psi": Contest("diagonal_seriation", "min", ("CA",)),
    "chi_square": _blocks("chi_square", "max"),
    "sum_of_squares": _blocks("sum_of_squares", "min"),
    "entropy": _blocks("entropy", "min"),
    "garcia_proth": Contest(
        "block_seriation",
        "max",
        ("SpectralCoclustering",),
        {"criterion": "garcia_proth", "groups": 5},
    ),
    "bond_energy": Contest("bond_energy", "max", ("BEA_TSP",)),
}


def peer_scores(bench, stored, table, peer, criterion, groups, seeds, most_seconds):
    """A peer's (value, seconds) for each seed that fits in the time; `evaluate` gives the value."""
    scores = []
    for arrangement, seconds in run_peer(peer, table, groups, seeds, most_seconds):
        values = [
            _evaluated(bench, stored, params, criterion)
            for params in (_reversals(arrangement) if criterion == "psi" else [arrangement])
        ]
        scores.append((min(values), seconds))
    return scores


def _evaluated(bench, stored, arrangement, criterion):
    result = bench.solve("evaluate", stored, arrangement | {"metric": "euclidean"})[0]["result"]
    if (value := result["details"]["criteria"].get(criterion)) is None:
        raise NoResult("leaves a group empty")
    return value


def _reversals(arrangement):
    """A peer doesn't know which way round psi wants its orders, so it gets the best of the four."""
    rows, columns = arrangement["row_order"], arrangement["column_order"]
    return [
        {"row_order": rows[::down], "column_order": columns[::across]}
        for down, across in product((1, -1), repeat=2)
    ]
