"""How well intervals, the outside flag, the optimiser and suggested experiments work."""

import csv
import gzip
import pathlib
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from lehr import Lehr
from report import Section
from speed import is_installed
from suite import table_names


def save(path: pathlib.Path, inputs: Any, target: Any) -> pathlib.Path:
    header = ",".join(f"x{index}" for index in range(inputs.shape[1])) + ",y"
    np.savetxt(path, np.c_[inputs, target], "%.9g", ",", header=header, comments="")
    return path


def predicted(lehr: Lehr, table: pathlib.Path, *options: object) -> list[dict[str, str]]:
    output = lehr.folder / "predictions.csv"
    lehr.call("lehr-cli", "predict", lehr.model, table, *options, "--outside", "--json", "-o", output)
    with output.open() as file:
        return list(csv.DictReader(file))


def interval_score(truth: Any, low: Any, high: Any) -> float:
    """Gneiting and Raftery's, for 90%: the width, plus 20 times any miss."""
    return float(np.mean(high - low + 20 * (np.maximum(low - truth, 0) + np.maximum(truth - high, 0))))


def intervals(lehr: Lehr, folder: pathlib.Path, only: list[str], device: str) -> Section:
    section = Section("90% intervals and sets on the test rows")
    for name in only or table_names(folder):
        test = folder / f"{name}.test.csv.gz"
        run = lehr.train(folder / f"{name}.train.csv.gz", "--holdout", 0, "--devices", device)
        rows, target = predicted(lehr, test, "--interval", 0.9), run["targets"][0]
        section.put(name, "Covered, %", 100 * lehr.evaluate(test)["coverage"][0])
        section.put(name, "Outside, %", 100 * statistics.mean(row["outside"] == "1" for row in rows))
        if run["task"] != "regression":
            continue
        with gzip.open(test, "rt") as file:
            truth = np.array([float(row[target]) for row in csv.DictReader(file)])
        value, low, high = (
            np.array([float(row[target + end] or "nan") for row in rows]) for end in ("", ":low", ":high")
        )
        truth, value, low, high = (each[np.isfinite(value)] for each in (truth, value, low, high))
        reach = np.quantile(np.abs(truth - value), 0.9)  # The best constant width, chosen on the test rows themselves.
        ratio = interval_score(truth, low, high) / interval_score(truth, value - reach, value + reach)
        section.put(name, "Interval score, against a constant width", ratio)

    random = np.random.default_rng(1)
    inputs = random.uniform(size=(8000, 3))
    truth = np.sin(6 * inputs[:, 0]) + inputs[:, 1] + random.normal(0, 0.03 * (1 + 9 * inputs[:, 0]))
    for label, options in () if only and "hitters" not in only else (("automatic", ()), ("drawn", ("--hidden", 16))):
        lehr.train(save(lehr.folder / "train.csv", inputs[:2000], truth[:2000]), "--devices", device, *options)
        for third, part in (("quiet", inputs[2000:, 0] < 1 / 3), ("noisy", inputs[2000:, 0] > 2 / 3)):
            scores = lehr.evaluate(save(lehr.folder / "test.csv", inputs[2000:][part], truth[2000:][part]))
            section.put(f"Growing noise, {label}, {third} third", "Covered, %", 100 * scores["coverage"][0])
    return section


def branin(unit: Any) -> Any:
    a, b = 15 * unit[:, 0] - 5, 15 * unit[:, 1]
    return (b - 5.1 / (4 * np.pi**2) * a**2 + 5 / np.pi * a - 6) ** 2 + 10 * (1 - 1 / (8 * np.pi)) * np.cos(a) + 10


def hartmann(unit: Any) -> Any:
    sharpness = np.array([[3, 10, 30], [0.1, 10, 35], [3, 10, 30], [0.1, 10, 35]])
    centres = np.array([[3689, 1170, 2673], [4699, 4387, 7470], [1091, 8732, 5547], [381, 5743, 8828]]) / 1e4
    return -np.exp(-(sharpness * (unit[:, None] - centres) ** 2).sum(axis=2)) @ [1, 1.2, 3, 3.2]


FUNCTIONS: dict[str, tuple[Callable[[Any], Any], int, float]] = {
    "Branin": (branin, 2, 0.397887),
    "Hartmann-3": (hartmann, 3, -3.86278),
}


def lehr_batch(lehr: Lehr, device: str, inputs: Any, values: Any) -> Any:
    table = save(lehr.folder / "train.csv", inputs, values)
    lehr.train(table, "--holdout", 0, "--time", 0.5, "--devices", device)
    ranges = [word for index in range(inputs.shape[1]) for word in ("--range", f"x{index}=0:1")]
    options = ("--table", table, "--minimise", "y", "--count", 4, *ranges, "--json", "-o", lehr.folder / "next.csv")
    return np.array([list(row.values()) for row in lehr.call("lehr-cli", "suggest", lehr.model, *options)["inputs"]])


def peer_batch(inputs: Any, values: Any) -> Any:
    import skopt

    search = skopt.Optimizer([(0.0, 1.0)] * inputs.shape[1], "GP", acq_func="EI", n_initial_points=0, random_state=0)
    search.tell(inputs.tolist(), values.tolist())
    return np.array(search.ask(4))


def suggesting(lehr: Lehr, only: list[str], device: str) -> Section:
    section = Section("The best value's distance from the minimum after 20 random points and five batches of four")
    for name in only or FUNCTIONS:
        function, width, minimum = FUNCTIONS[name]
        batches: dict[str, Callable[[Any, Any], Any]] = {
            "Lehr": lambda inputs, values: lehr_batch(lehr, device, inputs, values),
            "Random": lambda inputs, _: np.random.default_rng(inputs.view("uint64").ravel()).uniform(
                size=inputs[:4].shape
            ),
        }
        for label, batch in (batches | ({"scikit-optimize": peer_batch} if is_installed("skopt") else {})).items():
            gaps = []
            for seed in range(10):
                inputs = np.random.default_rng(seed).uniform(size=(20, width))
                for _ in range(5):
                    inputs = np.r_[inputs, batch(inputs, function(inputs))]
                gaps.append(function(inputs).min() - minimum)
            section.put(name, label, statistics.median(gaps))
    return section


def optimising(lehr: Lehr, device: str) -> Section:
    section = Section("The minimum of a bowl in ten inputs, from 3000 rows with 1% of noise")
    random = np.random.default_rng(2)
    inputs, centre = random.uniform(size=(3000, 10)), random.uniform(0.2, 0.8, 10)
    truth = ((inputs - centre) ** 2).sum(axis=1)
    table = save(lehr.folder / "train.csv", inputs, truth + random.normal(0, 0.01 * truth.std(), len(truth)))
    for label, options in (("Automatic model", ()), ("Hidden layers 32, 32", ("--hidden", "32,32"))):
        section.put(label, "Weights", lehr.train(table, "--devices", device, *options)["weights"])
        for where in ["host", *(kind for kind in ("cpu", "gpu") if lehr.device(kind))]:
            for _ in range(2):  # The second finds its kernel cached.
                start = time.perf_counter()
                answer = lehr.call("lehr-cli", "optimise", lehr.model, "--minimise", "y", "--devices", where, "--json")
                section.put(label, f"Seconds, {where}", time.perf_counter() - start)
            found = np.array(list(answer["inputs"].values()))
            section.put(label, f"Largest error of an input, {where}", np.abs(found - centre).max())
    return section
