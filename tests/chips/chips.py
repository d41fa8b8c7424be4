"""Usage: chips.py check CHIP CASE_WRITER FOLDER
       chips.py fit CASE_WRITER FOLDER PRICES.json

check runs exports of random models on a simulated chip, and compares their outputs and costs with what Lehr says.
fit measures many other models, and fits the prices that Lehr's estimates use.
"""

import hashlib
import json
import math
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from simulate import AVR, COMPILERS, Job, measure, output_of

Case = dict[str, Any]
ALLOWED_ERRORS = {"flash": 0.15, "ram": 0.15, "cycles": 0.25}
MOST_FLOAT_MISSES = 5  # Of 30 figures. What a compiler inlines, or keeps in registers, is hard to foresee.
LIMITS = [
    ("tiny-c-int", "cortex-m0", "flash", 700),
    ("tiny-c-int", AVR, "cycles", 3000),
    ("wide-c-int", AVR, "ram", 400),
]


def write_cases(writer: str, folder: Path, seed: int, count: int) -> list[Case]:
    folder.mkdir(parents=True, exist_ok=True)
    output_of(writer, folder, str(seed), str(count))
    return json.loads((folder / "cases.json").read_text())


def job_of(case: Case, folder: Path) -> Job:
    fields = [case[key] for key in ("is_integer", "input_count", "output_count", "inputs", "usual_rows")]
    return Job((folder / f"{case['name']}.h").read_text(), *fields)


def faults_of(chip: str, case: Case, measured: dict[str, Any]) -> list[str]:
    outputs, expected = measured["outputs"], case["outputs"]
    slack = 0 if case["is_integer"] else 1e-4 * max(map(abs, expected))
    is_same = len(outputs) == len(expected) and all(
        math.isclose(a, b, abs_tol=slack) for a, b in zip(outputs, expected)
    )
    faults = [] if is_same else [f"the outputs are {outputs}, not {expected}"]
    for name, on_chip, cost, limit in LIMITS:
        if (name, on_chip) == (case["name"], chip) and measured[cost] > limit:
            faults.append(f"{cost} is {measured[cost]:.0f}, which is over {limit}")
    return faults


def misses_of(chip: str, case: Case, measured: dict[str, Any]) -> list[str]:
    estimates = case["estimates"][chip]
    return [
        f"{cost} is {measured[cost]:.0f}, and the estimate {estimates[cost]}"
        for cost, share in ALLOWED_ERRORS.items()
        if abs(estimates[cost] - measured[cost]) > share * measured[cost]
    ]


def check(chip: str, writer: str, folder: Path) -> None:
    faults: list[str] = []
    float_misses: list[str] = []
    for case in write_cases(writer, folder, seed=1, count=12):
        measured, place = asdict(measure(chip, job_of(case, folder))), f"{case['name']} ({case['about']}): "
        faults += [place + fault for fault in faults_of(chip, case, measured)]
        may_miss = not case["is_integer"] and case["name"].startswith("random")
        (float_misses if may_miss else faults).extend(place + miss for miss in misses_of(chip, case, measured))
    sys.exit("\n".join(faults + (float_misses if len(float_misses) > MOST_FLOAT_MISSES else [])) or None)


def remembered(chip: str, case: Case, folder: Path) -> dict[str, Any]:
    """A fit after a change to the tallies alone simulates nothing again."""
    job = job_of(case, folder)
    path = folder / f"{hashlib.sha256(repr((chip, job)).encode()).hexdigest()}.json"
    if not path.exists():
        path.write_text(json.dumps(asdict(measure(chip, job))))
    return json.loads(path.read_text())


def fit(writer: str, folder: Path, prices_path: Path) -> None:
    from fit_prices import fit_prices, report

    cases = write_cases(writer, folder, seed=2, count=300)
    tallies = [case["tally"] for case in cases]
    prices = {}
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for chip in COMPILERS:
            measured = list(pool.map(remembered, [chip] * len(cases), cases, [folder] * len(cases)))
            prices[chip] = fit_prices(tallies, measured)
            print(chip, report(tallies, measured, ALLOWED_ERRORS), sep="\n")
    prices_path.write_text(json.dumps(prices, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["check", chip, writer, folder]:
            check(chip, writer, Path(folder))
        case ["fit", writer, folder, prices]:
            fit(writer, Path(folder), Path(prices))
        case _:
            sys.exit(__doc__)
