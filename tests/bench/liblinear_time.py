"""Times the LIBLINEAR on PYTHONPATH, from a set in memory to a model within 1e-4 of the optimum. Prints JSON."""

import argparse
import ctypes
import json
import multiprocessing
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TOLERANCE = 1e-4
NODE = np.dtype([("index", np.int32), ("value", np.float64)], align=True)
# From loose to tight, so that LIBLINEAR is given the cheapest -e that is good enough.
EPSILONS = {"primal": [0.1, 0.03, 0.01, 3e-3, 1e-3, 3e-4, 1e-4, 1e-5], "dual": [1, 0.3, 0.1, 0.03, 0.01, 1e-3]}
SOLVERS = {"primal": 2, "dual": 1}


class Rows:
    """The arrays that bench_linear wrote."""

    def __init__(self, folder: Path, features: int) -> None:
        self.features = features
        self.labels = np.fromfile(folder / "labels")
        self.values = np.fromfile(folder / "values")
        self.columns = np.fromfile(folder / "columns", dtype=np.int32)
        self.starts = np.concatenate([[0], np.cumsum(np.fromfile(folder / "lengths", dtype=np.int64))])

    def as_nodes(self) -> NDArray[Any]:
        """LIBLINEAR's own layout, in which a node of index -1 ends each row."""
        rows = len(self.labels)
        nodes = np.empty(len(self.values) + rows, dtype=NODE)
        ends = self.starts[1:] + np.arange(rows)
        if len(self.columns) == 0:
            table = nodes.reshape(rows, -1)[:, :-1]
            table["index"] = np.arange(1, self.features + 1)
            table["value"] = self.values.reshape(rows, -1)
        else:
            entries = np.ones(len(nodes), dtype=bool)
            entries[ends] = False
            nodes["index"][entries] = self.columns + 1
            nodes["value"][entries] = self.values
        nodes["index"][ends] = -1
        return nodes

    def objective(self, weights: NDArray[np.float64]) -> float:
        if len(self.columns) == 0:
            scores = self.values.reshape(len(self.labels), -1) @ weights
        else:
            scores = np.diff(np.concatenate([[0], np.cumsum(self.values * weights[self.columns])])[self.starts])
        return float(weights @ weights / 2 + np.sum(np.maximum(0, 1 - self.labels * scores) ** 2))


def train(rows: Rows, nodes: NDArray[Any], options: str, pipe: Connection) -> None:
    from liblinear.liblinear import feature_node, liblinear, parameter, problem

    addresses = nodes.ctypes.data + NODE.itemsize * (rows.starts[:-1] + np.arange(len(rows.labels)))
    data = problem([1], [{1: 1}])
    data.l, data.n = len(rows.labels), rows.features
    data.y = rows.labels.ctypes.data_as(ctypes.POINTER(ctypes.c_double))
    data.x = addresses.ctypes.data_as(ctypes.POINTER(ctypes.POINTER(feature_node)))
    settings = parameter(options)
    liblinear.set_print_string_function(settings.print_func)
    pipe.send(int(nodes["index"][::128].sum()))  # Maps every page into this process before the clock starts.
    start = time.perf_counter()
    model = liblinear.train(data, settings).contents
    seconds = time.perf_counter() - start
    pipe.send((seconds, np.ctypeslib.as_array(model.w, (rows.features,)) * model.label[0]))


def try_options(rows: Rows, nodes: NDArray[Any], options: str, limit: float) -> tuple[float, float] | None:
    """Seconds and the objective. Each try is a process, so that it can be stopped at the limit."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=train, args=(rows, nodes, options, theirs))
    child.start()
    theirs.close()
    ours.recv()
    result = ours.recv() if ours.poll(limit) else None
    child.kill()
    child.join()
    return None if result is None else (result[0], rows.objective(result[1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--features", type=int, required=True)
    parser.add_argument("--optimum", type=float, required=True)
    parser.add_argument("--threads", type=int, help="for the multi-core package")
    parser.add_argument("--loosest", type=float, default=1, help="skip the primal solver's -e above this")
    arguments = parser.parse_args()
    rows = Rows(arguments.folder, arguments.features)
    nodes = rows.as_nodes()
    threads = f"-m {arguments.threads}" if arguments.threads else ""

    found: dict[str, dict[str, float]] = {}
    limit = 600.0
    for name, solver in SOLVERS.items():
        for epsilon in (e for e in EPSILONS[name] if name == "dual" or e <= arguments.loosest):
            options = f"-q -s {solver} -c 1 -e {epsilon} {threads}"
            result = try_options(rows, nodes, options, limit)
            if result is None:
                break
            if result[1] <= arguments.optimum * (1 + TOLERANCE):
                # Short runs are repeated, and the best counts.
                again = [try_options(rows, nodes, options, limit) for _ in range(2 if result[0] < 5 else 0)]
                limit = min(run[0] for run in [result, *again] if run)
                found[name] = {"seconds": limit, "epsilon": epsilon}
                break
    print(json.dumps(found))


if __name__ == "__main__":
    main()
