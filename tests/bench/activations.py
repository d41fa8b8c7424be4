"""What a search for an activation finds: on tables from teacher networks, and on real ones."""

import pathlib
from collections.abc import Callable
from typing import Any

import numpy as np
from lehr import Lehr
from report import Section

TEACHERS: dict[str, Callable[[Any], Any]] = {
    "log1p(x^2)": lambda x: np.log1p(x**2),
    "x/(1+x^2)": lambda x: x / (1 + x**2),
    "x*sin(x)": lambda x: x * np.sin(x),
    "sqrt(1+x^2)": lambda x: np.sqrt(1 + x**2),
    "x*exp(-x^2)": lambda x: x * np.exp(-(x**2)),
    "1/(1+x^2)": lambda x: 1 / (1 + x**2),
    "sin(x)*exp(-0.3*abs(x))": lambda x: np.sin(x) * np.exp(-0.3 * np.abs(x)),
    "tanh(x)^2+0.3*x": lambda x: np.tanh(x) ** 2 + 0.3 * x,
}
REAL_TABLES = ["fish_toxicity", "gas_turbine", "grid_stability"]
SEARCH_SECONDS = 60


def teacher_table(folder: pathlib.Path, name: str) -> pathlib.Path:
    """2000 rows from a network of four inputs and three neurons, with noise of 0.5%."""
    random = np.random.default_rng(list(TEACHERS).index(name))
    inputs = random.normal(size=(2000, 4))
    sums = inputs @ random.normal(0, 0.8, (4, 3)) + random.normal(0, 0.5, 3)
    target = TEACHERS[name](sums) @ (random.choice([-1, 1], 3) * random.uniform(0.6, 1.4, 3))
    target += random.normal(0, 0.005 * target.std(), len(target))
    path = folder / "teacher.csv"
    np.savetxt(path, np.c_[inputs, target], "%.6g", ",", header="a,b,c,d,y", comments="")
    return path


def discovering(lehr: Lehr, real: pathlib.Path, only: list[str], device: str) -> Section:
    section = Section(f"Held-out RMSE with three neurons, after a search of {SEARCH_SECONDS} s")
    for name in only or [*TEACHERS, *(REAL_TABLES if real.exists() else [])]:
        table = teacher_table(lehr.folder, name) if name in TEACHERS else real / f"{name}.train.csv.gz"
        options = ("--hidden", 3, "--discover", SEARCH_SECONDS, "--devices", device, "--json")
        result = lehr.call("lehr-cli", "compare", table, *options)
        found = next(entry for entry in result["ranking"] if entry["discovered"])
        preset = min((entry for entry in result["ranking"] if not entry["discovered"]), key=lambda e: e["holdout"])
        row = f"{name}: found {found['name']}, against {preset['name']}"
        section.put(row, "Found", found["holdout"])
        section.put(row, "Best preset", preset["holdout"])
        section.put(row, "Ratio", found["holdout"] / preset["holdout"])
        section.put(row, "Candidates a second", result["search"]["candidates"] / result["search"]["seconds"])
    return section
