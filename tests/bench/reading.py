"""Times `lehr-cli inspect` against pandas' read_csv on a million rows of ten columns.

Usage: python3 tests/bench/reading.py build/release/bin/lehr-cli

Lehr's time is the whole process, with its column summaries; pandas' is the one call. Each is the best of seven.
"""

import functools
import json
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

ROWS = 1_000_000


def tables():
    random = np.random.default_rng(1)
    decimals = pd.DataFrame(100 * random.normal(size=(ROWS, 10))).add_prefix("c")
    mixed = decimals.assign(
        c0=pd.date_range("2024-01-01", periods=ROWS, freq="s"),
        c1=random.choice(["red", "green", "blue"], ROWS),
        c2=random.choice(["soda, lime", "lead"], ROWS),
    )
    yield "six digits", decimals, "%.6g", {}
    yield "17 digits", decimals, "%.17g", {}
    yield "decimal commas", decimals, "%.6g", {"sep": ";", "decimal": ","}
    yield "integers", decimals.astype(int), None, {}
    yield "times and labels", mixed, "%.6g", {}


def inspect(program, path):
    output = subprocess.run([program, "inspect", path, "--json"], capture_output=True, check=True).stdout
    return json.loads(output)


def main(program):
    print(f"{'Table':18} {'Lehr':>6} {'pandas ' + pd.__version__:>14}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, table, digits, dialect in tables():
            table.to_csv(path, index=False, float_format=digits, **dialect)
            readers = functools.partial(inspect, program, path), functools.partial(pd.read_csv, path, **dialect)
            ours, theirs = (read() for read in readers)
            assert ours["rows"] == ROWS and np.isclose(ours["columns"][9]["mean"], theirs["c9"].mean())
            seconds = np.min([[timeit.timeit(read, number=1) for read in readers] for _ in range(7)], axis=0)
            print(f"{name:18} {seconds[0]:5.2f}s {seconds[1]:13.2f}s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
