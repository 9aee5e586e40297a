"""The peers, R's seriation and scikit-learn, each at its defaults and in a process of its own.

Only the call that arranges is timed: not start-up, reading or R's distance matrix.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import load_npz, save_npz

R_PEERS = ("ARSA", "QAP_LS", "OLO", "CA", "BEA_TSP")
MOST_DENSE_CELLS = 50_000_000
_START_UP_SECONDS = 5
_HERE = Path(__file__).parent


class NoResult(Exception):
    """The message says why, for the table of figures."""


def run_peer(peer, table, groups, seeds, most_seconds):
    """Its arrangement, as `evaluate` takes it, and its seconds, for as many seeds as fit."""
    with TemporaryDirectory() as folder:
        if peer not in R_PEERS:
            save_npz(path := Path(folder) / "table.npz", table.values, compressed=False)
            command = [sys.executable, "-m", "benchmarks.peers", peer, path, groups]
        elif not shutil.which("Rscript"):
            raise NoResult("R is not installed")
        elif np.prod(table.shape) > MOST_DENSE_CELLS:
            raise NoResult("too large")
        else:
            table.values.toarray(order="F").T.tofile(path := Path(folder) / "table.bin")
            command = ["Rscript", _HERE / "peers.R", peer, path, table.shape[0]]
        try:
            finished = subprocess.run(
                list(map(str, [*command, seeds, most_seconds])),
                cwd=_HERE.parent,
                env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                capture_output=True,
                timeout=most_seconds + _START_UP_SECONDS,
            )
            output, failure = finished.stdout, "failed"
        except subprocess.TimeoutExpired as late:
            output, failure = late.stdout or b"", f"over {most_seconds:g} s"
    if not output:
        raise NoResult(failure)
    return [(run, run.pop("seconds")) for run in map(json.loads, output.splitlines())]


def _fit(peer, values, groups, seed):
    from sklearn.cluster import KMeans, SpectralCoclustering

    if peer == "SpectralCoclustering":
        model = SpectralCoclustering(groups, random_state=seed).fit(values)
        return model.row_labels_, model.column_labels_
    model = KMeans(groups, n_init=10 if peer == "KMeans×10" else 1, random_state=seed)
    return model.fit(values).labels_, model.fit(values.T).labels_


def _run_scikit_learn(peer, path, groups, seeds, most_seconds):
    sparse = load_npz(path)
    # Small tables are faster dense, large ones sparse: the peer gets the faster form.
    forms = [sparse, sparse.toarray()] if np.prod(sparse.shape) < 4_000_000 else [sparse]
    _fit(peer, np.eye(12) + 1, 2, 0)
    began = time.perf_counter()
    for seed in range(1, int(seeds) + 1):
        times = []
        for values in forms:
            started = time.perf_counter()
            rows, columns = _fit(peer, values, int(groups), seed)
            times.append(time.perf_counter() - started)
        run = {"row_partition": rows.tolist(), "column_partition": columns.tolist()}
        print(json.dumps(run | {"seconds": min(times)}), flush=True)
        if (time.perf_counter() - began) * (seed + 1) / seed > float(most_seconds) / 3:
            break


if __name__ == "__main__":
    _run_scikit_learn(*sys.argv[1:])
