"""Test error on real tables with no tuning, beside scikit-learn."""

import csv
import pathlib
import statistics
import warnings
from typing import Any

import numpy as np
from lehr import Lehr
from report import Section
from speed import is_installed

# The number of targets, which are the last columns; 0 for a class.
TABLES = {"concrete": 1, "airfoil": 1, "energy": 2, "yacht": 1, "wine_red": 1, "hahn1": 1}
TABLES |= {"penguins": 0, "ionosphere": 0, "wholesale": 0}
SEEDS = (1, 2, 3)


def read(path: pathlib.Path) -> np.ndarray:
    with path.open() as file:
        return np.array(list(csv.reader(file)))


def peer_errors(train: np.ndarray, test: np.ndarray, target_count: int) -> dict[str, float]:
    from sklearn import ensemble, multioutput, neural_network, preprocessing

    cells, split = np.vstack([train, test]), len(train)
    columns = [
        c[:, None] == np.unique(c) if c[0].isalpha() else c[:, None].astype(float)
        for c in cells.T[: -max(target_count, 1)]
    ]
    inputs = np.hstack(columns).astype(float)
    inputs = preprocessing.StandardScaler().fit(inputs[:split]).transform(inputs)

    def model(kind: str, seed: int) -> Any:
        task = "Regressor" if target_count else "Classifier"
        if kind in ("adam", "lbfgs"):
            return getattr(neural_network, f"MLP{task}")(
                hidden_layer_sizes=(32, 32), activation="tanh", solver=kind, max_iter=2000, random_state=seed
            )
        boosting = getattr(ensemble, kind + task)(random_state=seed)
        return multioutput.MultiOutputRegressor(boosting) if target_count else boosting

    def error(kind: str, seed: int) -> float:
        if target_count == 0:
            return float(
                (
                    model(kind, seed).fit(inputs[:split], cells[:split, -1]).predict(inputs[split:])
                    != cells[split:, -1]
                ).sum()
            )
        targets = cells[:, -target_count:].astype(float)
        scaler = preprocessing.StandardScaler().fit(targets[:split])
        predicted = model(kind, seed).fit(inputs[:split], scaler.transform(targets[:split])).predict(inputs[split:])
        return float(
            np.sqrt(((scaler.inverse_transform(predicted.reshape(-1, target_count)) - targets[split:]) ** 2).mean())
        )

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        kinds = ("adam", "lbfgs", "HistGradientBoosting", "GradientBoosting")
        errors = {kind: statistics.median(error(kind, seed) for seed in SEEDS) for kind in kinds}
    return {"Better network": min(errors.pop("adam"), errors.pop("lbfgs")), **errors}


def add_ratios(section: Section) -> None:
    """Geometric means over the regression tables."""
    peers = [errors for label, errors in section.rows.items() if not label.startswith("Lehr")]
    names = [name for name in section.rows["Lehr"] if TABLES[name]]
    if not peers or not names:
        return
    for label in ("Lehr", "Lehr, --average 1"):
        for column, rivals in (("÷ better network", peers[:1]), ("÷ best peer", peers)):
            ratios = [section.rows[label][name] / min(rival[name] for rival in rivals) for name in names]
            section.put(label, column, statistics.geometric_mean(ratios))


def accuracy(lehr: Lehr, splits: pathlib.Path, names: list[str], device: str) -> Section:
    section = Section("Test RMSE, or errors")
    for name in names or TABLES:
        train, test = splits / f"{name}.train.csv", splits / f"{name}.test.csv"
        targets = ",".join(read(train)[0, -max(TABLES[name], 1) :])
        for label, average in (("Lehr", "auto"), ("Lehr, --average 1", 1)):
            errors = []
            for seed in SEEDS:
                lehr.train(
                    train,
                    "--target",
                    targets,
                    "--holdout",
                    0,
                    "--average",
                    average,
                    "--seed",
                    seed,
                    "--devices",
                    device,
                )
                result = lehr.evaluate(test)
                errors.append(result["rmse"] if TABLES[name] else round((1 - result["accuracy"]) * result["rows"]))
            section.put(label, name, statistics.median(errors))
        if is_installed("sklearn"):
            for label, error in peer_errors(read(train)[1:], read(test)[1:], TABLES[name]).items():
                section.put(label, name, error)
    add_ratios(section)
    return section
