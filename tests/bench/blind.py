"""Networks and losses that gradients cannot train, each beside its ordinary counterpart."""

import pathlib
import statistics
from typing import Any

import numpy as np
from lehr import Lehr
from problems import Problem, reference_problems
from report import Section

SEEDS = (1, 2, 3)


def two_spirals() -> Problem:
    """Lang and Witbrock's 194 points."""
    steps = np.arange(97)
    arm = (6.5 * (104 - steps) / 104 * np.array([np.sin(steps * np.pi / 16), np.cos(steps * np.pi / 16)])).T
    return Problem("spirals", np.vstack([arm, -arm]), np.repeat([[0], [1]], 97, 0), [32, 16], "step(x)")


def blind(lehr: Lehr, splits: pathlib.Path, device: str) -> Section:
    section = Section("Without a slope to follow")

    def put(row: str, column: str, part: str, key: str, *arguments: object) -> None:
        results: list[Any] = [lehr.train(*arguments, "--devices", device, "--seed", seed) for seed in SEEDS]
        section.put(row, column, statistics.median(result[part][key] for result in results))

    spirals = two_spirals().arguments(lehr.folder)
    put("Two spirals, step(x)", "Accuracy", "train", "accuracy", *spirals, "--task", "classification")

    angles = np.linspace(-np.pi, np.pi, 256)[:, None]
    sine = Problem("sine", angles, np.sin(angles), [8], "tanh(x)").arguments(lehr.folder)
    for loss in ("max", "mse"):
        put(f"Sine, --loss {loss}", "Worst error", "train", "max_error", *sine, "--loss", loss, "--time", 5)

    sqrt = reference_problems()[0].arguments(lehr.folder)
    for option in (("--moves", "blind"), ("--trainer", "classic")):
        put(f"sqrt, {' '.join(option)}", "RMSE", "train", "rmse", *sqrt, *option, "--time", 5)

    if splits.exists():
        airfoil = (splits / "airfoil.train.csv", "--test", splits / "airfoil.test.csv", "--hidden", "16,16")
        for weights in ("float", "int8", "int4", "ternary"):
            options = ("--activation", "tanh", "--weights", weights)
            put(f"airfoil, --weights {weights}", "RMSE", "holdout", "rmse", *airfoil, *options)
    return section
