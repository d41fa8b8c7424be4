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
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=os.environ | environment
        ) as child:
            assert child.stdout
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            raise RuntimeError(f"{' '.join(command)} failed: {output.decode()}")
        self.peak_megabytes = usage.ru_maxrss / 1024
        return json.loads(output)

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
