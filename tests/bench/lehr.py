"""Lehr, through its command line."""

import json
import os
import pathlib
import subprocess
import tempfile
import zipfile
from typing import Any

from curves import Curve
from problems import Problem


class Lehr:
    def __init__(self, programs: pathlib.Path) -> None:
        self.programs = programs
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = pathlib.Path(self._scratch.name)
        self.model = self.folder / "model.lehr"
        self.peak_megabytes = 0.0  # Of the last call.

    def call(self, program: str, *arguments: object, **environment: str) -> Any:
        command = [str(word) for word in (self.programs / program, *arguments)]
        # GNU time measures the memory, since a direct child's figure would include this script's own peak.
        peak = self.folder / "peak"
        child = subprocess.run(
            ["time", "--format=%M", f"--output={peak}", *command], capture_output=True, env=os.environ | environment
        )
        if child.returncode != 0:
            raise RuntimeError(f"{' '.join(command)} failed: {child.stdout.decode()}")
        self.peak_megabytes = int(peak.read_text()) / 1024
        return json.loads(child.stdout)

    def device(self, kind: str) -> Any:
        return next(
            (each for each in self.call("lehr-cli", "devices", "--json")["devices"] if each["kind"] == kind), None
        )

    def train(self, *arguments: object, **environment: str) -> Any:
        return self.call("lehr-cli", "train", *arguments, "--no-data", "--json", "-o", self.model, **environment)

    def build_kernels(self, problem: Problem, *options: object, **environment: str) -> None:
        """A run with a number of rounds waits for its specialised kernels."""
        self.train(*problem.arguments(self.folder), *options, "--rounds", 30, **environment)

    def evaluate(self, table: object) -> Any:
        return self.call("lehr-cli", "evaluate", self.model, table, "--json")

    def curve(self, problem: Problem, device: str, seconds: float, seed: int) -> Curve:
        """The history of a run, ending with the saved model's error by the reference pass."""
        arguments = problem.arguments(self.folder)
        result = self.train(*arguments, "--devices", device, "--time", seconds, "--seed", seed)
        error = self.evaluate(arguments[0])["rmse"] ** 2 * problem.targets.size
        factor = problem.standardised()[2]
        return [(time, energy * factor) for time, energy in self._history()] + [(result["seconds"], error)]

    def time_to_goal(self, problem: Problem, device: str, seed: int) -> float:
        goal = (problem.goal / problem.targets.size) ** 0.5
        options = ("--devices", device, "--stop-error", goal, "--time", 10, "--seed", seed)
        result = self.train(*problem.arguments(self.folder), *options)
        return result["seconds"] if result["train"]["rmse"] <= goal else float("inf")

    def rows_per_second(self, problem: Problem, *options: object, **environment: str) -> float:
        result = self.train(*problem.arguments(self.folder), *options, **environment)
        return result["evaluations"] / result["seconds"]

    def _history(self) -> list[tuple[float, float]]:
        with zipfile.ZipFile(self.model) as archive:
            history = json.loads(
                archive.read(next(name for name in archive.namelist() if name.endswith("history.json")))
            )
        return [(point["seconds"], point["energy"]) for point in history if point["energy"] is not None]
