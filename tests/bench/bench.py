"""Measures Lehr beside whichever peers are installed. docs/performance.md gives the method."""

import argparse
import dataclasses
import json
import pathlib

import accuracy
import activations
import blind
import firmware
import logs
import methods
import reading
import speed
import suite
import uncertainty
from lehr import Lehr
from report import Section, plot

ROOT = pathlib.Path(__file__).resolve().parents[2]
SECTIONS = "gpu gpu-larger cpu devices waiting new-activation growth comparing reading".split()
SECTIONS += "suite distilling accuracy blind discovering pretraining binding intervals optimising suggesting".split()
SECTIONS += ["logs", "firmware"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"from {', '.join(SECTIONS)}; by default all")
    parser.add_argument("--programs", type=pathlib.Path, default=ROOT / "build/release/bin")
    parser.add_argument(
        "--splits", type=pathlib.Path, default=ROOT / "../shared/data/splits", help="NAME.train.csv and NAME.test.csv"
    )
    parser.add_argument(
        "--suite", type=pathlib.Path, default=ROOT / "../shared/data/suite", help="the same, each ending in .gz"
    )
    parser.add_argument("--mnist", type=pathlib.Path, default=ROOT / "../shared/data/mnist", help="its four files")
    parser.add_argument("--only", action="append", default=[], help="one problem of cpu, or one table")
    parser.add_argument("--device", default="all", help="for suite and the sections after it")
    parser.add_argument(
        "--output", type=pathlib.Path, default=ROOT / "build/bench", help="for results.json and the plot"
    )
    options = parser.parse_args()

    lehr = Lehr(options.programs)
    has_gpu = lehr.device("gpu") is not None
    runners = {
        "gpu": lambda: speed.gpu(lehr) if has_gpu else "there is no GPU",
        "gpu-larger": lambda: speed.gpu_larger(lehr) if has_gpu else "there is no GPU",
        "cpu": lambda: speed.cpu(lehr, options.only),
        "devices": lambda: speed.devices(lehr),
        "waiting": lambda: speed.waiting(lehr),
        "new-activation": lambda: speed.new_activation(lehr, "gpu" if has_gpu else "cpu"),
        "growth": lambda: speed.growth(lehr),
        "comparing": lambda: speed.comparing(lehr),
        "reading": lambda: reading.reading(lehr) if speed.is_installed("pandas") else "pandas is not installed",
        "suite": lambda: suite.suite(lehr, options.suite, options.only, options.device, options.output)
        if options.suite.exists()
        else "the folder of --suite is missing",
        "distilling": lambda: suite.distilling(lehr, options.suite, options.only, options.device)
        if options.suite.exists()
        else "the folder of --suite is missing",
        "accuracy": lambda: accuracy.accuracy(lehr, options.splits, options.only, options.device)
        if options.splits.exists()
        else "the folder of --splits is missing",
        "blind": lambda: blind.blind(lehr, options.splits, options.device),
        "discovering": lambda: activations.discovering(lehr, options.suite, options.only, options.device),
        "pretraining": lambda: methods.pretraining(lehr, options.mnist, options.device)
        if options.mnist.exists()
        else "the folder of --mnist is missing",
        "intervals": lambda: uncertainty.intervals(lehr, options.suite, options.only, options.device)
        if options.suite.exists()
        else "the folder of --suite is missing",
        "optimising": lambda: uncertainty.optimising(lehr, options.device),
        "suggesting": lambda: uncertainty.suggesting(lehr, options.only, options.device),
        "logs": lambda: logs.logs(lehr, options.only, options.device),
        "firmware": lambda: firmware.firmware(lehr),
        "binding": lambda: methods.binding(lehr, options.suite, options.only, options.device),
    }
    if unknown := set(options.sections) - set(runners):
        parser.error(f"there is no section {unknown.pop()}")

    options.output.mkdir(parents=True, exist_ok=True)
    sections: list[Section] = []
    for name in options.sections or SECTIONS:
        section = runners[name]()
        if isinstance(section, Section):
            sections.append(section)
            (options.output / "results.json").write_text(json.dumps([dataclasses.asdict(each) for each in sections]))
        print(section.markdown() if isinstance(section, Section) else f"Skipped {name}: {section}.\n", flush=True)
    if plotted := [section for section in sections if section.curves]:
        plot(plotted, options.output / "error-against-time.png")


if __name__ == "__main__":
    main()
