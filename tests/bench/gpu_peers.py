"""JAX and PyTorch in 32-bit floats, with the problem's own activation. Compiling is never timed."""

import functools
import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from curves import Curve
from problems import Problem


def starting_layers(problem: Problem, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    random = np.random.default_rng(seed)
    gain = 1 if problem.activation == "tanh(x)" else 0.4
    return [
        ((random.normal(size=(a, b)) * gain / a**0.5).astype("f"), np.zeros(b, "f"))
        for a, b in zip(problem.widths, problem.widths[1:])
    ]


def network_outputs(library: Any, problem: Problem, layers: Any, inputs: Any) -> Any:
    for weights, biases in layers[:-1]:
        sums = inputs @ weights + biases
        inputs = library.tanh(sums) if problem.activation == "tanh(x)" else sums * library.exp(sums)
    return inputs @ layers[-1][0] + layers[-1][1]


def mean_squared_error(library: Any, problem: Problem, layers: Any, inputs: Any, targets: Any) -> Any:
    return ((network_outputs(library, problem, layers, inputs) - targets) ** 2).mean()


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    import jax

    start = time.perf_counter()
    result = jax.block_until_ready(work())
    return result, time.perf_counter() - start


class Jax:
    CHUNK = 500  # Steps in one scan.

    def __init__(self, problem: Problem) -> None:
        import jax

        jax.config.update("jax_default_matmul_precision", "float32")
        inputs, targets, self.factor = problem.standardised()
        self.problem = problem
        self.table = jax.numpy.asarray(inputs, "f"), jax.numpy.asarray(targets, "f")
        self.loss = functools.partial(mean_squared_error, jax.numpy, problem)
        self.chunk = jax.jit(self._chunk)
        start = self.start(0)
        self.step_seconds = (
            min(timed(lambda: self.chunk(start, self.table, 0, 1.0, 0.01))[1] for _ in range(3)) / self.CHUNK
        )

    def start(self, seed: int) -> Any:
        import jax

        layers = starting_layers(self.problem, seed)
        return jax.device_put((layers, *[jax.tree.map(np.zeros_like, layers)] * 2))

    def _chunk(self, state: Any, table: Any, first: int, total: float, rate: float) -> Any:
        """Adam with cosine decay, on all rows or on the next 4096."""
        import jax

        batch = min(len(table[0]), 4096)

        def step(state: Any, index: Any) -> Any:
            layers, means, squares = state
            row = (index * batch) % (len(table[0]) - batch + 1)
            loss, slopes = jax.value_and_grad(self.loss)(
                layers, *(jax.lax.dynamic_slice_in_dim(t, row, batch) for t in table)
            )
            means = jax.tree.map(lambda mean, slope: 0.95 * mean + 0.05 * slope, means, slopes)
            squares = jax.tree.map(lambda square, slope: 0.99 * square + 0.01 * slope**2, squares, slopes)
            size = rate * (1 + jax.numpy.cos(math.pi * index / total)) / 2
            layers = jax.tree.map(
                lambda w, mean, square: w - size * mean / (square**0.5 + 1e-10), layers, means, squares
            )
            return (layers, means, squares), loss

        return jax.lax.scan(step, state, first + jax.numpy.arange(self.CHUNK), unroll=4)

    def curve(self, seconds: float, rate: float, seed: int) -> Curve:
        steps = max(round(seconds / self.step_seconds / self.CHUNK), 1) * self.CHUNK
        start = self.start(seed)

        def run() -> Any:
            state, losses = start, []
            for first in range(0, steps, self.CHUNK):
                state, part = self.chunk(state, self.table, first, float(steps), rate)
                losses.append(part)
            return state[0], losses

        (layers, losses), elapsed = timed(run)
        curve = [
            ((i + 1) * elapsed / steps, float(loss) * self.factor) for i, loss in enumerate(np.concatenate(losses))
        ]
        return [*curve, (elapsed, float(self.loss(layers, *self.table)) * self.factor)]

    def rows_per_second(self) -> float:
        """1500 candidates a round under vmap, on the rows that Lehr would score, without selection."""
        import jax

        table = [part[:8192] for part in self.table]
        candidates = jax.tree.map(lambda w: jax.numpy.repeat(w[None], 1500, 0), starting_layers(self.problem, 0))
        score = jax.jit(jax.vmap(self.loss, (0, None, None)))
        seconds = min(timed(lambda: [score(candidates, *table) for _ in range(10)])[1] for _ in range(3))
        return 10 * 1500 * len(table[0]) / seconds


class JaxLeastSquares:
    """1000 steps of Adam, then Levenberg-Marquardt on the card: J'J from all rows, and three dampings at once."""

    def __init__(self, adam: Jax) -> None:
        import jax
        from jax.flatten_util import ravel_pytree

        self.adam = adam
        self.flatten = jax.jit(lambda layers: ravel_pytree(layers)[0])
        self.unflatten = ravel_pytree(starting_layers(adam.problem, 0))[1]
        self.iterate = jax.jit(self._iterate)
        self.curve(0.1, 0.01, 0)

    def _iterate(self, weights: Any, damping: Any, inputs: Any, targets: Any) -> Any:
        import jax

        def outputs(values: Any, rows: Any) -> Any:
            return network_outputs(jax.numpy, self.adam.problem, self.unflatten(values), rows)

        errors = (outputs(weights, inputs) - targets).ravel()
        slopes = jax.vmap(jax.jacrev(outputs), (None, 0))(weights, inputs).reshape(len(errors), -1)
        curvature, gradient = slopes.T @ slopes, slopes.T @ errors
        unit = curvature.trace() / len(weights) * jax.numpy.eye(len(weights))
        trials = [
            weights - jax.scipy.linalg.cho_solve(jax.scipy.linalg.cho_factor(curvature + damping * f * unit), gradient)
            for f in (1 / 3, 1, 3)
        ]
        candidates = jax.numpy.stack([weights, *trials])
        losses = jax.vmap(lambda values: ((outputs(values, inputs) - targets) ** 2).mean())(candidates)
        best = jax.numpy.nanargmin(losses)
        return candidates[best], damping * jax.numpy.array([10, 1 / 3, 1, 3])[best], losses[best]

    def curve(self, seconds: float, rate: float, seed: int) -> Curve:
        state = self.adam.start(seed)
        start = time.perf_counter()
        for first in (0, Jax.CHUNK):
            state, _ = self.adam.chunk(state, self.adam.table, first, 2.0 * Jax.CHUNK, rate)
        weights, damping = self.flatten(state[0]), np.float32(1e-3)
        curve: Curve = []
        while not curve or curve[-1][0] < seconds:
            weights, damping, loss = self.iterate(weights, damping, *self.adam.table)
            error = float(loss) * self.adam.factor
            curve.append((time.perf_counter() - start, error))
        return curve


def torch_curve(problem: Problem, seconds: float, rate: float, seed: int) -> Curve:
    """Fused Adam with cosine decay, on all rows."""
    import torch

    inputs, targets, factor = problem.standardised()
    table = [torch.tensor(part, dtype=torch.float32, device="cuda") for part in (inputs, targets)]
    layers = [
        [torch.tensor(w, device="cuda", requires_grad=True) for w in layer] for layer in starting_layers(problem, seed)
    ]
    optimiser = torch.optim.Adam([w for layer in layers for w in layer], rate, (0.95, 0.99), fused=True)
    times, losses = [], []
    start = time.perf_counter()
    while (now := time.perf_counter() - start) < seconds:
        optimiser.param_groups[0]["lr"] = rate * (1 + math.cos(math.pi * now / seconds)) / 2
        optimiser.zero_grad()
        loss = mean_squared_error(torch, problem, layers, *table)
        loss.backward()
        optimiser.step()
        times.append(time.perf_counter() - start)
        losses.append(loss.detach())
    return list(zip(times, (torch.stack(losses) * factor).tolist()))
