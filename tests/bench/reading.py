"""The time to load a million rows of ten columns, beside pandas' read_csv."""

import os
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from lehr import Lehr
from report import Section

ROWS = 1_000_000
TURNS = 7


def tables() -> Iterator[tuple[str, Any, str | None, dict[str, str]]]:
    import pandas as pd

    random = np.random.default_rng(1)
    decimals = pd.DataFrame(100 * random.normal(size=(ROWS, 10))).add_prefix("c")
    mixed = decimals.assign(
        c0=pd.date_range("2024-01-01", periods=ROWS, freq="s"),
        c1=random.choice(["red", "green", "blue"], ROWS),
        c2=random.choice(["soda, lime", "lead"], ROWS),
    )
    yield "Six digits", decimals, "%.6g", {}
    yield "17 digits", decimals, "%.17g", {}
    yield "Decimal commas", decimals, "%.6g", {"sep": ";", "decimal": ","}
    yield "Integers", decimals.astype(int), None, {}
    yield "Times and labels", mixed, "%.6g", {}


def reading(lehr: Lehr) -> Section:
    import pandas as pd

    section = Section(f"Seconds to load {ROWS:,} rows on {len(os.sched_getaffinity(0))} cores")
    path = lehr.folder / "table.csv"
    for name, table, digits, dialect in tables():
        table.to_csv(path, index=False, float_format=digits, **dialect)
        ours, theirs = [], []
        for _ in range(TURNS):
            result = lehr.call("lehr-measure-reading", path)
            ours.append(result["seconds"])
            start = time.perf_counter()
            frame = pd.read_csv(path, **dialect)
            theirs.append(time.perf_counter() - start)
            assert result["rows"] == ROWS and np.isclose(result["last_mean"], frame["c9"].mean())
        section.put("Lehr", name, float(np.median(ours)))
        section.put(f"pandas {pd.__version__}", name, float(np.median(theirs)))
    return section
