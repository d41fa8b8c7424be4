"""Times Python beside the C++ library and the command line. docs/performance.md gives the method.

Usage: PYTHONPATH=build/release/python tests/python.sh tests/python/bench_overhead.py build/release/bin
"""

import statistics
import subprocess
import sys
import tempfile
import timeit
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import lehr

TURNS = 9


def time_predictions(programs, folder, hidden, X, y):
    model = lehr.Regressor(hidden=hidden, rounds=5, regularise=False, devices="host").fit(X[:2000], y[:2000])
    model.save(folder / "m.lehr")
    X.astype(np.float32).tofile(folder / "rows")
    forms = {"float32": X.astype(np.float32), "float64": X, "DataFrame": pd.DataFrame(X).copy()}
    times = {name: [] for name in ("C++", *forms)}
    command = [programs / "lehr-measure-prediction", folder / "m.lehr", folder / "rows", folder / "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as library:
        for _ in range(TURNS):
            library.stdin.write("\n")
            times["C++"].append(float(library.stdout.readline()))
            for name, rows in forms.items():
                times[name].append(timeit.timeit(lambda rows=rows: model.predict(rows), number=1))
    np.testing.assert_allclose(model.predict(X), np.fromfile(folder / "out", np.float32), atol=1e-3)
    print(hidden, {name: f"{1000 * statistics.median(each):.1f} ms" for name, each in times.items()})


def time_fits(programs, folder, table):
    table.to_csv(folder / "t.csv", index=False)
    command = [
        programs / "lehr-cli",
        "train",
        folder / "t.csv",
        "--time",
        "2",
        "--devices",
        "host",
        "-o",
        folder / "t.lehr",
    ]
    calls = {
        "command line": lambda: subprocess.run(command, check=True, capture_output=True),
        "Python": lambda: lehr.Regressor(time=2, devices="host", target="y").fit(table),
    }
    print(
        len(table),
        "rows",
        {name: f"{statistics.median(timeit.repeat(call, number=1, repeat=3)):.2f} s" for name, call in calls.items()},
    )


def main(programs):
    warnings.simplefilter("ignore", lehr.LehrWarning)
    X = np.random.default_rng(1).normal(size=(1_000_000, 8))
    y = np.sin(X[:, 0]) + X[:, 1] * X[:, 2]
    with tempfile.TemporaryDirectory() as folder:
        for hidden in [8], [32, 32]:
            time_predictions(Path(programs), Path(folder), hidden, X, y)
        for rows in 1000, 100_000:
            time_fits(Path(programs), Path(folder), pd.DataFrame(X[:rows]).add_prefix("x").assign(y=y[:rows]))


if __name__ == "__main__":
    main(*sys.argv[1:])
