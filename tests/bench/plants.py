"""Simulated nonlinear plants. Each gives an input and the noise-free output, a row a sample."""

from typing import Any

import numpy as np


def steps(random: Any, rows: int, low: float, high: float, longest: int) -> Any:
    """Random levels, each held for a random time."""
    return np.repeat(random.uniform(low, high, rows), random.integers(longest // 8, longest, rows))[:rows]


def tanks(random: Any, rows: int) -> tuple[Any, Any]:
    """A pump fills a tank, which drains into a second one, whose level is measured. Both can overflow."""
    pump, levels = steps(random, rows, 0, 1, 60), []
    upper = lower = 2.0
    for flow in pump:
        levels.append(lower)
        for _ in range(4):
            between = 0.08 * upper**0.5
            upper = min(max(upper + 0.28 * flow - between, 0), 10)
            lower = min(max(lower + between - 0.08 * lower**0.5, 0), 10)
    return pump, np.array(levels)


def duffing(random: Any, rows: int) -> tuple[Any, Any]:
    """A mass on a spring that stiffens: x'' + 0.4 x' + x + x^3 = force."""
    forces, places = steps(random, rows, -2, 2, 24), []
    place = speed = 0.0
    for force in forces:
        places.append(place)
        for _ in range(25):
            speed += 0.01 * (force - 0.4 * speed - place - place**3)
            place += 0.01 * speed
    return forces, np.array(places)


def heater(random: Any, rows: int) -> tuple[Any, Any]:
    """Its power saturates at both ends of the command, and arrives five samples late."""
    commands, temperatures = steps(random, rows, -20, 130, 60), [20.0]
    for command in np.r_[np.zeros(5), commands][: rows - 1]:
        temperatures.append(temperatures[-1] + (20 + 0.8 * min(max(command, 0), 100) - temperatures[-1]) / 15)
    return commands, np.array(temperatures)


PLANTS = {"tanks": tanks, "duffing": duffing, "heater": heater}


def measured(name: str, rows: int, seed: int) -> tuple[Any, Any]:
    """With noise of 1% of the output's standard deviation."""
    random = np.random.default_rng(seed)
    inputs, outputs = PLANTS[name](random, rows)
    return inputs, outputs + random.normal(0, 0.01 * outputs.std(), rows)
