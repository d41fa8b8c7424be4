"""Times prediction beside ONNX Runtime and FANN, all with the same weights. docs/performance.md gives the method.

Usage: tests/python.sh tests/bench/prediction.py build/release/bin
"""

import ctypes
import functools
import json
import os
import subprocess
import sys
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from lehr import Lehr
from report import Section

ROWS = 10_000_000
SINGLE_ROWS = 20_000
TURNS = 8
CORES = len(os.sched_getaffinity(0))


def seconds(call: Callable[[], object]) -> float:
    return timeit.timeit(call, number=1)


def address(array: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def fann_weights(model: Any) -> Any:
    """With the scaling folded into the first and the last layer, so that FANN spends no time on it."""
    layers = [np.column_stack([layer["weights"], layer["biases"]]) for layer in model["networks"][0]]
    for column, feature in enumerate(model["inputs"]):
        layers[0][:, column] /= feature["scale"]
        layers[0][:, -1] -= layers[0][:, column] * feature["offset"]
    for unit, target in enumerate(model["targets"]):
        layers[-1][unit] *= target["scale"]
        layers[-1][unit, -1] += target["offset"]
    return np.concatenate([layer.ravel() for layer in layers]).astype(np.float32)


class Contestants:
    """Each run_ method fills `outputs` from the first rows of `inputs`."""

    def __init__(self, lehr: Lehr, inputs: Any) -> None:
        self.inputs, self.outputs = inputs, np.zeros_like(inputs)
        for kind, suffix in (("c", "h"), ("onnx", "onnx"), ("json", "json")):
            lehr.call(
                "lehr-cli", "export", lehr.model, "--format", kind, "-o", lehr.folder / f"model.{suffix}", "--json"
            )
        model = json.loads((lehr.folder / "model.json").read_text())
        widths = np.array([len(model["inputs"])] + [layer["width"] for layer in model["layers"]], dtype=np.uint32)
        self.shape = ":".join(map(str, widths))

        source, library = Path(__file__).with_name("prediction_rows.c"), lehr.folder / f"{self.shape}.so"
        flags = ["-O2", "-shared", "-fPIC", f"-I{lehr.folder}", "-lfloatfann", "-lm"]
        subprocess.run(["gcc", str(source), "-o", str(library), *flags], check=True)
        self.loops = ctypes.CDLL(str(library))
        self.loops.make_fann.restype = ctypes.c_void_p
        weights = fann_weights(model)
        self.fanns = [self.loops.make_fann(len(widths), address(widths), address(weights)) for _ in range(CORES)]

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(lehr.folder / "model.onnx", options)

    def run_export(self, rows: int) -> None:
        self.loops.run_export(address(self.inputs), address(self.outputs), ctypes.c_long(rows))

    def run_fann(self, rows: int, cores: int) -> None:
        def part(core: int) -> None:
            first, end = rows * core // cores, rows * (core + 1) // cores
            arrays = address(self.inputs[first:]), address(self.outputs[first:])
            self.loops.run_fann(ctypes.c_void_p(self.fanns[core]), *arrays, ctypes.c_long(end - first))

        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(part, range(cores)))

    def run_onnx(self, rows: int, cores: int, batch: int) -> None:
        def part(core: int) -> None:
            for first in range(core * batch, rows, cores * batch):
                inputs = self.inputs[first : first + batch]
                self.outputs[first : first + batch] = self.session.run(None, {"inputs": inputs})[0]

        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(part, range(cores)))


class LehrProcess:
    def __init__(self, lehr: Lehr, name: str, **environment: str) -> None:
        self.results = lehr.folder / name
        command = [lehr.programs / "lehr-measure-prediction", lehr.model, lehr.folder / "rows", self.results]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        self.process = subprocess.Popen(command, env=os.environ | environment, **pipes)

    def seconds(self) -> float:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(b"\n")
        return float(self.process.stdout.readline())

    def outputs(self) -> Any:
        self.process.communicate()
        return np.fromfile(self.results, dtype=np.float32)


def measure(lehr: Lehr, inputs: Any, many: Section, one: Section) -> None:
    peers = Contestants(lehr, inputs)
    peers.run_export(ROWS)
    expected = peers.outputs.copy()

    def check(outputs: Any) -> None:
        assert np.abs(outputs.ravel() - expected.ravel()[: outputs.size]).max() < 1e-5 * np.ptp(expected)

    def keep_best(section: Section, name: str, value: float) -> None:
        section.put(peers.shape, name, min(value, section.rows.get(peers.shape, {}).get(name, value)))

    def time_peer(section: Section, name: str, run: Callable[[int], None], rows: int, unit: float) -> None:
        peers.outputs.fill(np.nan)
        keep_best(section, name, seconds(functools.partial(run, rows)) * unit)
        check(peers.outputs[:rows])

    processes = {
        "Lehr": LehrProcess(lehr, "any"),
        "Lehr without OpenCL": LehrProcess(lehr, "host", OCL_ICD_VENDORS=str(lehr.folder / "no-drivers")),
    }
    single_rows: dict[str, Callable[[int], None]] = {
        "Exported C": peers.run_export,
        "ONNX Runtime": functools.partial(peers.run_onnx, cores=1, batch=1),
        "FANN": functools.partial(peers.run_fann, cores=1),
    }
    for turn in range(TURNS):
        for name, process in processes.items():
            keep_best(many, name, taken := process.seconds())
            if turn == 0 and name == "Lehr":
                many.put(peers.shape, "Lehr's first call", taken)
        batch = (1024, 2048, 4096, 16384)[turn % 4]
        time_peer(many, "ONNX Runtime", functools.partial(peers.run_onnx, cores=CORES, batch=batch), ROWS, 1)
        if turn < 2:
            time_peer(many, "FANN", functools.partial(peers.run_fann, cores=CORES), ROWS, 1)
        for name, run in 3 * list(single_rows.items()):
            time_peer(one, name, run, SINGLE_ROWS, 1e9 / SINGLE_ROWS)
    for process in processes.values():
        check(process.outputs())


def main(programs: str) -> None:
    lehr = Lehr(Path(programs))
    os.environ["XDG_CACHE_HOME"] = str(lehr.folder / "cache")
    inputs = np.random.default_rng(1).random((ROWS, 3), dtype=np.float32)
    inputs.tofile(lehr.folder / "rows")
    many, one = Section(f"Seconds for {ROWS:,} rows on {CORES} cores"), Section("Nanoseconds for one row")
    for hidden in ("10,20,10", "32,32"):
        lehr.train("--example", "sort", "--hidden", hidden, "--activation", "tanh", "--devices", "host", "--time", 1)
        measure(lehr, inputs, many, one)
    print(many.markdown(), one.markdown(), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
