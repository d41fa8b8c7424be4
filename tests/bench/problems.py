"""The benchmark's problems. Every program gets the same rows."""

import dataclasses
import pathlib

import numpy as np


@dataclasses.dataclass
class Problem:
    name: str
    inputs: np.ndarray
    targets: np.ndarray
    hidden: list[int]
    activation: str
    goal: float = 0  # The final SSE that FastSimpleNeuralNetworkTrainer publishes.

    @property
    def widths(self) -> list[int]:
        return [self.inputs.shape[1], *self.hidden, self.targets.shape[1]]

    @property
    def multiply_adds(self) -> int:
        return sum(a * b for a, b in zip(self.widths, self.widths[1:]))

    def standardised(self) -> tuple[np.ndarray, np.ndarray, float]:
        """Inputs and targets for a peer, and the factor from their mean squared error to the SSE."""
        scale = self.targets.std(0).mean()
        inputs = (self.inputs - self.inputs.mean(0)) / self.inputs.std(0)
        return inputs, (self.targets - self.targets.mean(0)) / scale, scale**2 * self.targets.size

    def arguments(self, folder: pathlib.Path) -> list[str]:
        """For lehr-cli train, after writing the table."""
        names = [f"x{i}" for i in range(self.widths[0])] + [f"y{i}" for i in range(self.widths[-1])]
        path = folder / f"{self.name.replace(':', '-')}-{len(self.inputs)}.csv"
        if not path.exists():
            np.savetxt(path, np.hstack([self.inputs, self.targets]), "%.9g", ",", header=",".join(names), comments="")
        options = {
            "--target": ",".join(names[self.widths[0] :]),
            "--hidden": ",".join(map(str, self.hidden)),
            "--activation": self.activation,
            "--task": "regression",
            "--holdout": "0",
            "--regularise": "off",
        }
        return [str(path), *(word for option in options.items() for word in option)]


def reference_problems() -> list[Problem]:
    line = np.arange(256)[:, None] / 256
    grid = np.array([(i / 32, j / 32) for i in range(32) for j in range(32)])
    triples = np.random.default_rng(1).random((4000, 3))
    return [
        Problem("sqrt", line, np.sqrt(line), [10, 20, 10], "x*exp(x)", 4.889e-3),
        Problem("or", grid, (grid >= 0.5).any(1, keepdims=True) * 1.0, [10, 20, 10], "x*exp(x)", 6.58e-6),
        Problem("sort", triples, np.sort(triples), [10, 20, 10], "tanh(x)", 2.381),
    ]


def waves(widths: list[int], rows: int) -> Problem:
    """Target k is sin(3 x_k + 2 x_(k+1) x_(k+2)), over the unit cube."""
    inputs = np.random.default_rng(2).random((rows, widths[0]))
    targets = np.sin(3 * inputs + 2 * np.roll(inputs, -1, 1) * np.roll(inputs, -2, 1))[:, : widths[-1]]
    return Problem(":".join(map(str, widths)), inputs, targets, widths[1:-1], "tanh(x)")


def larger_problems() -> list[Problem]:
    return [waves([8, 32, 32, 1], 10_000), waves([16, 64, 64, 4], 10_000), waves([4, 16, 1], 1_000_000)]
