"""Test error on a suite of real tables with no tuning, beside CatBoost, RealMLP and LightGBM at their defaults."""

import concurrent.futures
import json
import multiprocessing
import os
import pathlib
import statistics
import time
from typing import Any

import numpy as np
from lehr import Lehr
from report import Section
from speed import is_installed

PEERS = {"CatBoost": "catboost", "RealMLP": "pytabkit", "LightGBM": "lightgbm"}  # With their packages.
LEAST_RATIO = 0.8  # So that one easy win hides no losses.


def peer_model(peer: str, has_classes: bool, categories: list[str]) -> Any:
    task = "Classifier" if has_classes else "Regressor"
    if peer == "CatBoost":
        import catboost

        quiet = {"verbose": False, "allow_writing_files": False}
        return getattr(catboost, f"CatBoost{task}")(cat_features=categories, thread_count=1, **quiet)
    if peer == "LightGBM":
        import lightgbm

        return getattr(lightgbm, f"LGBM{task}")(n_jobs=1, verbose=-1)
    import pytabkit

    # Its own default smooths the labels, which helps its accuracy and spoils its log loss.
    for_log_loss = {"val_metric_name": "cross_entropy", "use_ls": False} if has_classes else {}
    return getattr(pytabkit, f"RealMLP_TD_{task}")(device="cpu", n_threads=1, random_state=0, **for_log_loss)


def peer_result(peer: str, folder: pathlib.Path, name: str) -> tuple[float, float]:
    """Its error and its seconds, on one core."""
    import pandas as pd

    train, test = (pd.read_csv(folder / f"{name}.{part}.csv.gz") for part in ("train", "test"))
    rows, split = pd.concat([train, test], ignore_index=True), len(train)
    inputs, target = rows.iloc[:, :-1].copy(), rows.iloc[:, -1]
    categories = [column for column in inputs if not pd.api.types.is_numeric_dtype(inputs[column])]
    for column in inputs:
        if column in categories:
            inputs[column] = inputs[column].fillna("").astype(str).astype("category")
        elif peer == "RealMLP":  # It takes no missing numbers.
            inputs[column] = inputs[column].fillna(inputs[column][:split].mean())
    inputs.columns = [f"x{index}" for index in range(inputs.shape[1])]  # LightGBM refuses some names.
    has_classes = not pd.api.types.is_numeric_dtype(target)
    truth = pd.factorize(target, sort=True)[0] if has_classes else target.to_numpy(float)

    start = time.perf_counter()
    model = peer_model(peer, has_classes, list(inputs.select_dtypes("category")))
    model.fit(inputs[:split], truth[:split])
    seconds = time.perf_counter() - start
    if has_classes:
        given = model.predict_proba(inputs[split:])[np.arange(len(test)), truth[split:]]
        return float(-np.log(np.maximum(given, 1e-7)).mean()), seconds
    return float(np.sqrt(((np.ravel(model.predict(inputs[split:])) - truth[split:]) ** 2).mean())), seconds


def peer_results(folder: pathlib.Path, names: list[str], kept: pathlib.Path) -> dict[str, dict[str, list[float]]]:
    """RealMLP takes minutes a table, so each result is kept in a file, and measured only if it is not there."""
    results: dict[str, dict[str, list[float]]] = json.loads(kept.read_text()) if kept.exists() else {}
    cores = len(os.sched_getaffinity(0))
    with concurrent.futures.ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        jobs = {
            pool.submit(peer_result, peer, folder, name): (peer, name)
            for peer, package in PEERS.items()
            for name in names
            if name not in results.get(peer, {}) and is_installed(package)
        }
        for job in concurrent.futures.as_completed(jobs):
            peer, name = jobs[job]
            results.setdefault(peer, {})[name] = list(job.result())
            kept.write_text(json.dumps(results))
    return {peer: own for peer, own in results.items() if set(names) <= set(own)}


def table_names(folder: pathlib.Path) -> list[str]:
    return sorted(path.name.split(".")[0] for path in folder.glob("*.train.csv.gz"))


def suite(lehr: Lehr, folder: pathlib.Path, only: list[str], device: str, output: pathlib.Path) -> Section:
    names = only or table_names(folder)
    peers = peer_results(folder, names, output / "suite-peers.json")
    own: dict[str, list[float]] = {}
    megabytes = 0.0
    for name in names:
        start = time.perf_counter()
        lehr.train(folder / f"{name}.train.csv.gz", "--holdout", 0, "--devices", device)
        seconds, megabytes = time.perf_counter() - start, max(megabytes, lehr.peak_megabytes)
        scores = lehr.evaluate(folder / f"{name}.test.csv.gz")
        own[name] = [scores["log_loss"] if "log_loss" in scores else scores["rmse"], seconds]

    section = Section("Test RMSE, or log loss")
    for label, results in {"Lehr": own, **peers}.items():
        for name in names:
            section.put(name, label, results[name][0])
        if peers:
            ratios = [results[name][0] / min(peer[name][0] for peer in peers.values()) for name in names]
            score = statistics.geometric_mean(max(ratio, LEAST_RATIO) for ratio in ratios)
            section.put("Suite score, %", label, 100 * score)
            section.put("Worst table, %", label, 100 * max(ratios))
        section.put("Median seconds", label, statistics.median(results[name][1] for name in names))
    section.put("Peak memory, MB", "Lehr", megabytes)
    return section


def distilling(lehr: Lehr, folder: pathlib.Path, only: list[str], device: str) -> Section:
    """A small network that imitates the automatic model, beside the same network trained on the table."""
    section = Section("Test RMSE of hidden layers 16, 16")
    teacher, ratios = lehr.folder / "teacher.lehr", []
    for name in only or table_names(folder):
        train, test = (folder / f"{name}.{part}.csv.gz" for part in ("train", "test"))
        if lehr.train(train, "--holdout", 0, "--hidden", "16,16", "--devices", device)["task"] != "regression":
            continue
        direct = lehr.evaluate(test)["rmse"]
        teacher.unlink(missing_ok=True)
        lehr.call("lehr-cli", "train", train, "--holdout", 0, "--devices", device, "--json", "-o", teacher)
        lehr.train(teacher, "--distil", "--hidden", "16,16")
        distilled = lehr.evaluate(test)["rmse"]
        ratios.append(distilled / direct)
        for label, value in (("Direct", direct), ("Distilled", distilled), ("Ratio", ratios[-1])):
            section.put(name, label, value)
    section.put("Geometric mean", "Ratio", statistics.geometric_mean(ratios))
    return section
