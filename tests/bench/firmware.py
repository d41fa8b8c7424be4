"""What one network costs on a microcontroller, as Lehr's two C headers and as emlearn's code."""

import json
import os
import pathlib
import sys
from typing import Any

import numpy as np
from lehr import Lehr
from report import Section
from speed import is_installed
from uncertainty import save

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "chips"))
from simulate import COMPILERS, Job, measure  # noqa: E402


def exported(lehr: Lehr, kind: str, *options: object) -> tuple[str, Any]:
    path = lehr.folder / "export"
    summary = lehr.call("lehr-cli", "export", lehr.model, "--format", kind, *options, "--json", "-o", path)
    return path.read_text(), summary


def emlearn_source(model: Any) -> str:
    """The same network, with the scaling folded into its first and last layer."""
    import emlearn
    from emlearn.net import Wrapper

    weights = [np.array(layer["weights"]).T for layer in model["networks"][0]]
    biases = [np.array(layer["biases"]) for layer in model["networks"][0]]
    weights[0] /= np.c_[[each["scale"] for each in model["inputs"]]]
    biases[0] -= [each["offset"] for each in model["inputs"]] @ weights[0]
    target = model["targets"][0]
    weights[-1] *= target["scale"]
    biases[-1] = biases[-1] * target["scale"] + target["offset"]
    activations = ["tanh"] * (len(weights) - 1) + ["identity"]
    source = Wrapper(activations, weights, biases, "loadable", return_type="regressor").save(name="net")
    call = f"static void model(const float* x, float* y) {{ *y = eml_net_regress1(&net, x, {len(weights[0])}); }}"
    os.environ["CPATH"] = emlearn.includedir
    return source + call


def firmware(lehr: Lehr) -> Section:
    section = Section("A tanh network on a microcontroller")
    for width, hidden in ((1, "8"), (8, "32,32")):
        inputs = np.random.default_rng(1).integers(0, 1024, (1000, width))
        truth = np.sin(inputs / 200 + np.arange(width)).sum(axis=1) + np.random.default_rng(2).normal(0, 0.01, 1000)
        shape = lehr.train(
            save(lehr.folder / "sensor.csv", inputs, truth), "--hidden", hidden, "--time", 3, "--devices", "host"
        )["shape"]
        sources = {kind: exported(lehr, kind)[0] for kind in ("c-int", "c")}
        if is_installed("emlearn"):
            sources["emlearn"] = emlearn_source(json.loads(exported(lehr, "json")[0]))
        for chip in COMPILERS:
            for kind, source in sources.items():
                row = f"{shape.replace(':', '-')} on {chip}: {kind}"
                try:
                    measured = measure(chip, Job(source, kind == "c-int", width, 1, inputs[:8].ravel().tolist(), 8))
                except RuntimeError as error:
                    print(f"{row} does not build or run. {str(error).splitlines()[-2:]}")
                    continue
                estimate = {} if kind == "emlearn" else exported(lehr, kind, "--chip", chip)[1]
                for name, key, value in (
                    ("Flash", "flash_bytes", measured.flash),
                    ("RAM", "ram_bytes", measured.ram),
                    ("Cycles", "cycles", measured.cycles),
                ):
                    section.put(row, name, value)
                    if estimate:
                        section.put(row, f"{name}, estimated", estimate[key])
    return section
