"""Models with lags, on simulated plants and on a real series."""

import pathlib
from typing import Any

import numpy as np
from lehr import Lehr
from plants import PLANTS, measured
from report import Section
from speed import is_installed
from uncertainty import save


def free_run(lehr: Lehr, table: pathlib.Path) -> float:
    return lehr.call("lehr-cli", "evaluate", lehr.model, table, "--simulate", "--json")["rmse"]


def linear_free_run(training: tuple[Any, Any], fresh: tuple[Any, Any], lags: int) -> float:
    """Least squares on the same lags, computed here so that it owes nothing to Lehr."""

    def history(inputs: Any, outputs: Any, row: int) -> Any:
        return np.r_[inputs[row - lags : row], outputs[row - lags : row], 1]

    rows = range(lags, len(training[0]))
    weights = np.linalg.lstsq([history(*training, row) for row in rows], training[1][lags:], rcond=None)[0]
    outputs = fresh[1].copy()
    for row in range(lags, len(outputs)):
        outputs[row] = history(fresh[0], outputs, row) @ weights
    return float(np.sqrt(np.mean((outputs - fresh[1])[lags:] ** 2)))


def logs(lehr: Lehr, only: list[str], device: str) -> Section:
    section = Section("Logs over time: RMSE")
    for name in [name for name in PLANTS if name in (only or PLANTS)]:
        training, fresh = measured(name, 3000, 1), measured(name, 1000, 2)
        table, test = (save(lehr.folder / f"{i}.csv", np.c_[x], y) for i, (x, y) in enumerate((training, fresh)))
        lags = lehr.train(table, "--lags", "auto", "--devices", device)["lags"]
        section.put(name, "Lags", lags)
        section.put(name, "One step", lehr.evaluate(test)["rmse"])
        section.put(name, "Last value", float(np.sqrt(np.mean(np.diff(fresh[1]) ** 2))))
        section.put(name, "Free run", free_run(lehr, test))
        lehr.train(lehr.model, "--table", table, "--free-run")
        section.put(name, "After --free-run", free_run(lehr, test))
        section.put(name, "Linear, free run", linear_free_run(training, fresh, lags))

    if is_installed("statsmodels") and not only:
        from statsmodels.datasets import sunspots

        sunspots.load_pandas().data.to_csv(lehr.folder / "sunspots.csv", index=False)
        run = lehr.train(lehr.folder / "sunspots.csv", "--lags", "auto", "--devices", device)
        section.put("sunspots", "Lags", run["lags"])
        section.put("sunspots", "One step", run["holdout"]["rmse"])
        section.put("sunspots", "Last value", run["baselines"]["persistence"]["holdout"]["rmse"])
        section.put("sunspots", "Linear, one step", run["baselines"]["linear"]["holdout"]["rmse"])
        section.put("sunspots", "Free run", run["free_run"]["model"]["rmse"])
        section.put("sunspots", "Linear, free run", run["free_run"]["linear"]["rmse"])

    if not only:
        inputs, outputs = measured("heater", 1_000_000, 1)
        lehr.train(save(lehr.folder / "long.csv", np.c_[inputs], outputs), "--lags", 20, "--devices", device)
        section.put("A million rows with 20 lags", "Peak memory, MB", lehr.peak_megabytes)
    return section
