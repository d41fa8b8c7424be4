"""The sections on speed. Each returns rows for a table, and curves for the plot."""

import concurrent.futures
import dataclasses
import functools
import importlib.util
import os
import statistics
import time
from collections.abc import Callable

import cpu_peers
import gpu_peers
from curves import Curve, final_error, median_curve, time_to
from lehr import Lehr
from problems import Problem, larger_problems, reference_problems, waves
from report import Section

SEEDS = range(1, 6)
RATES = (0.001, 0.003, 0.01, 0.03)


def is_installed(module: str) -> bool:
    return importlib.util.find_spec(module) is not None


def add_curves(section: Section, name: str, problem: Problem, curves: list[Curve]) -> None:
    section.put(f"SSE at the end: {name}", problem.name, final_error(curves))
    if problem.goal:
        section.curves.setdefault(problem.name, {})[name] = median_curve(curves)


def add_peer(section: Section, name: str, problem: Problem, curves: list[Curve], *others: list[Curve]) -> None:
    add_curves(section, name, problem, curves)
    if problem.goal:
        soonest = min(time_to(problem.goal, each) for each in (curves, *others))
        section.put(f"Milliseconds to the goal: {name}", problem.name, 1000 * soonest)


def add_lehr(section: Section, lehr: Lehr, problem: Problem, kind: str, seconds: float) -> None:
    lehr.build_kernels(problem, "--devices", kind)
    add_curves(section, "Lehr", problem, [lehr.curve(problem, kind, seconds, seed) for seed in SEEDS])
    if problem.goal:
        soonest = statistics.median(lehr.time_to_goal(problem, kind, seed) for seed in SEEDS)
        section.put("Milliseconds to the goal: Lehr", problem.name, 1000 * soonest)


def classic_rate(lehr: Lehr, problem: Problem, kind: str, candidates: int, seconds: float) -> float:
    options = ("--trainer", "classic", "--population", candidates, "--devices", kind, "--time", seconds)
    lehr.build_kernels(problem, *options)
    return statistics.median(lehr.rows_per_second(problem, *options, "--seed", seed) for seed in SEEDS)


def with_best_rate(run: Callable[[float, int], Curve]) -> list[Curve]:
    rate = min(RATES, key=lambda each: final_error([run(each, 0)]))
    return [run(rate, seed) for seed in SEEDS]


def on_gpu(lehr: Lehr, problems: list[Problem]) -> Section:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    section = Section(f"{lehr.device('gpu')['name']}, 1 s a run")
    scoring = "Million candidates a second"
    for problem in problems:
        rows = min(len(problem.inputs), 8192)
        add_lehr(section, lehr, problem, "gpu", 1)
        section.put(f"{scoring}: Lehr", problem.name, classic_rate(lehr, problem, "gpu", 1500, 0.2) / rows / 1e6)
        if problem.name == "or":
            flops = 2 * problem.multiply_adds * classic_rate(lehr, problem, "gpu", 100_000, 0.2)
            section.put("TFLOP/s: scoring 100,000 a round", problem.name, flops / 1e12)
            section.put(
                "TFLOP/s: measured peak", problem.name, lehr.call("lehr-measure", "peak", "gpu")["gflops"] / 1e3
            )
        if is_installed("jax"):
            jax = gpu_peers.Jax(problem)
            short = [with_best_rate(functools.partial(jax.curve, 0.05))] if problem.goal else []
            add_peer(section, "JAX, Adam", problem, with_best_rate(functools.partial(jax.curve, 1)), *short)
            second_order = gpu_peers.JaxLeastSquares(jax)
            curves = [second_order.curve(1, 0.01, seed) for seed in SEEDS]
            add_peer(section, "JAX, Levenberg-Marquardt", problem, curves)
            section.put(f"{scoring}: JAX", problem.name, jax.rows_per_second() / rows / 1e6)
        if is_installed("torch") and problem.goal:
            add_peer(section, "PyTorch", problem, with_best_rate(functools.partial(gpu_peers.torch_curve, problem, 1)))
    return section


def gpu(lehr: Lehr) -> Section:
    return on_gpu(lehr, reference_problems())


def gpu_larger(lehr: Lehr) -> Section:
    return on_gpu(lehr, larger_problems())


def add_cpu_scoring(section: Section, lehr: Lehr, problem: Problem) -> None:
    """The best of ten turns each: a short process may never get its second core."""
    options = ("--trainer", "classic", "--devices", "cpu", "--rounds", 10)
    turns = [
        (lehr.rows_per_second(problem, *options), lehr.call("lehr-measure", "peak", "cpu")["gflops"]) for _ in range(10)
    ]
    rows, peak = map(max, zip(*turns))
    section.put("GFLOP/s: scoring", problem.name, 2 * problem.multiply_adds * rows / 1e9)
    section.put("GFLOP/s: measured peak", problem.name, peak)


def cpu(lehr: Lehr, names: list[str]) -> Section:
    section = Section(f"{lehr.device('cpu')['name']}, {len(os.sched_getaffinity(0))} cores, 5 s a run")
    for problem in (each for each in reference_problems() if not names or each.name in names):
        add_lehr(section, lehr, problem, "cpu", 5)
        if cpu_peers.FANN_LIBRARY:
            add_peer(section, "FANN", problem, [cpu_peers.fann_curve(problem, 5, seed, lehr.folder) for seed in SEEDS])
        if is_installed("sklearn"):
            add_peer(
                section, "scikit-learn", problem, [cpu_peers.scikit_learn_curve(problem, 5, seed) for seed in SEEDS]
            )
        if problem.name == "or":
            add_cpu_scoring(section, lehr, problem)
    return section


def devices(lehr: Lehr) -> Section:
    section = Section("Several devices: work done a second, as a ratio")
    problem = reference_problems()[2]
    guided = ("--steps-per-round", 100)  # With it there is no quench, which takes only one device.

    def rate(method: tuple[object, ...], chosen: str, **environment: str) -> float:
        lehr.build_kernels(problem, *method, "--devices", chosen, **environment)
        return lehr.rows_per_second(problem, *method, "--devices", chosen, "--time", 2, **environment)

    def against_two_runs(method: tuple[object, ...]) -> float:
        shared = rate(method, "cpu", POCL_DEVICES="basic basic")
        options = (*method, "--devices", "cpu", "--time", 2)
        with concurrent.futures.ThreadPoolExecutor() as pool:
            runs = [Lehr(lehr.programs) for _ in range(2)]
            return shared / sum(
                pool.map(lambda run: run.rows_per_second(problem, *options, POCL_DEVICES="basic"), runs)
            )

    for name, method in (("Guided moves", guided), ("classic", ("--trainer", "classic"))):
        ratio = statistics.median(against_two_runs(method) for _ in SEEDS)
        section.put("Two equal devices, against two runs side by side", name, ratio)
    if lehr.device("gpu"):
        ratio = statistics.median(rate(guided, "all") / rate(guided, "gpu") for _ in range(3))
        section.put("The CPU beside the GPU, against the GPU", "Guided moves", ratio)
    return section


def new_activation(lehr: Lehr, kind: str) -> Section:
    section = Section(
        f"{lehr.device(kind)['name']}: 3 s with a new activation, against the same with its kernel cached"
    )
    for problem in (*reference_problems(), *larger_problems()[:2]):
        ratios = []
        for seed in SEEDS:
            fresh = dataclasses.replace(problem, activation=f"{problem.activation} + {time.time_ns() % 10**6}e-15*x")
            error = lehr.curve(fresh, kind, 3, seed)[-1][1]
            lehr.build_kernels(fresh, "--devices", kind)
            ratios.append((error / lehr.curve(fresh, kind, 3, seed)[-1][1]) ** 0.5)
        section.put("Ratio of the RMSEs", problem.name, statistics.geometric_mean(ratios))
    return section


def waiting(lehr: Lehr) -> Section:
    section = Section("Waiting, in seconds")
    for kind in filter(lehr.device, ("gpu", "cpu")):
        empty = str(lehr.folder / kind)
        for name, seconds in lehr.call(
            "lehr-measure", "waiting", kind, XDG_CACHE_HOME=empty, CUDA_CACHE_PATH=empty
        ).items():
            section.put(name, lehr.device(kind)["name"], seconds)
    return section


def comparing(lehr: Lehr) -> Section:
    section = Section("Seconds for the original seven on sqrt, five seeds of 2000 steps")

    def seconds(caches: str, *options: str) -> float:
        study = ("compare", "--example", "sqrt", "--original-seven", "--steps", 2000, "--json", *options)
        folder = str(lehr.folder / caches)
        start = time.perf_counter()
        result = lehr.call("lehr-cli", *study, XDG_CACHE_HOME=folder, CUDA_CACHE_PATH=folder, POCL_CACHE_DIR=folder)
        assert not any(entry["failed"] for entry in result["ranking"])
        return time.perf_counter() - start

    for kind in filter(lehr.device, ("gpu", "cpu")):
        section.put("Empty caches", kind, seconds(f"compare-{kind}", "--devices", kind))
        times = [seconds(f"compare-{kind}", "--devices", kind) for _ in range(3)]
        section.put("Only the general program cached", kind, statistics.median(times))
    return section


def growth(lehr: Lehr) -> Section:
    section = Section("A table of 10 columns, from the file to the saved model, with the default network and --time 3")
    for rows in (1000, 100_000, 1_000_000, 10_000_000):
        table = waves([9, 16, 1], rows).arguments(lehr.folder)[0]
        lehr.train(table, "--rounds", 1)
        start = time.perf_counter()
        lehr.call("lehr-cli", "inspect", table, "--json")
        section.put("Seconds to read it", f"{rows:,} rows", time.perf_counter() - start)
        start = time.perf_counter()
        lehr.train(table, "--time", 3)
        section.put("Seconds", f"{rows:,} rows", time.perf_counter() - start)
        section.put("Peak memory, MB", f"{rows:,} rows", lehr.peak_megabytes)
    return section
