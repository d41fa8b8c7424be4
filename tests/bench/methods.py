"""What pre-training and bound categories give, beside the defaults."""

import gzip
import pathlib
import statistics

import numpy as np
from lehr import Lehr
from report import Section

SEEDS = (1, 2, 3)


def mnist_table(folder: pathlib.Path, part: str, path: pathlib.Path, rows: int, labelled: int) -> pathlib.Path:
    images, labels = (
        np.frombuffer(gzip.decompress((folder / f"{part}-{name}-ubyte.gz").read_bytes()), np.uint8, offset=offset)
        for name, offset in (("images-idx3", 16), ("labels-idx1", 8))
    )
    lines = [",".join(f"p{pixel}" for pixel in range(784)) + ",digit"]
    for row, pixels in enumerate(images.reshape(-1, 784)[:rows].tolist()):
        lines.append(",".join(map(str, pixels)) + (f",d{labels[row]}" if row < labelled else ","))
    path.write_text("\n".join(lines))
    return path


def pretraining(lehr: Lehr, mnist: pathlib.Path, device: str) -> Section:
    section = Section("Test accuracy on MNIST with 1000 labels, %")
    test = mnist_table(mnist, "t10k", lehr.folder / "test.csv", 10_000, 10_000)
    network = ("--hidden", 500, "--trainer", "adam", "--epochs", 100, "--learning-rate", 0.001)
    for label, rows, options in (
        ("Automatic model", 1000, ()),
        ("Random start", 1000, network),
        ("Pre-trained on the 1000 rows", 1000, (*network, "--init", "rbm")),
        ("Pre-trained on all 60,000", 60_000, (*network, "--init", "rbm")),
    ):
        table = mnist_table(mnist, "train", lehr.folder / "train.csv", rows, 1000)
        accuracies, seconds = [], []
        for seed in SEEDS:
            rules = ("--target", "digit", "--holdout", 0, "--devices", device, "--seed", seed)
            seconds.append(lehr.train(table, *rules, *options)["seconds"])
            accuracies.append(100 * lehr.evaluate(test)["accuracy"])
        section.put(label, "Accuracy", statistics.median(accuracies))
        section.put(label, "Seconds", statistics.median(seconds))
    return section


def pair_table(path: pathlib.Path, rows: int, seed: int) -> pathlib.Path:
    """Each pair of 12 tools and 12 steels has an effect of its own, with a deviation of 1. The noise is 0.1."""
    effects = np.random.default_rng(0).normal(size=(12, 12))
    random = np.random.default_rng(seed)
    lines = ["tool,steel,x,y"]
    for tool, steel in random.integers(12, size=(rows, 2)):
        x = random.normal()
        lines.append(f"t{tool},s{steel},{x:.4f},{effects[tool, steel] + x + random.normal(0, 0.1):.4f}")
    path.write_text("\n".join(lines))
    return path


def binding(lehr: Lehr, suite: pathlib.Path, only: list[str], device: str) -> Section:
    section = Section("Test RMSE, or log loss, and weights")
    for name in only or ["pairs", *(["adult", "ames", "diamonds"] if suite.exists() else [])]:
        train, test = (suite / f"{name}.{part}.csv.gz" for part in ("train", "test"))
        variants: dict[str, tuple[object, ...]] = {"Automatic": (), "Plain": ("--hidden", 16)}
        variants |= {kind: ("--hidden", 16, "--bind", kind) for kind in ("fourier", "permutation")}
        if name == "pairs":
            train, test = pair_table(lehr.folder / "train.csv", 800, 1), pair_table(lehr.folder / "test.csv", 3000, 2)
            variants["Crossed, linear"] = ("--hidden", "none", "--cross", "tool,steel", "--bind-width", 256)
        for label, options in variants.items():
            weights = lehr.train(train, "--holdout", 0, "--devices", device, *options)["weights"]
            scores = lehr.evaluate(test)
            section.put(name, label, scores.get("log_loss") or scores["rmse"])
            section.put(f"{name}: weights", label, weights)
    return section
