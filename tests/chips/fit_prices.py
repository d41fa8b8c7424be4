"""Fits a price to each thing that a tally counts, so that the sums match what was measured on one chip."""

from typing import Any

import numpy
from scipy.optimize import nnls

Prices = dict[str, float]
Records = list[dict[str, Any]]


def total(counts: dict[str, float], prices: Prices) -> float:
    return sum(count * prices.get(term, 0) for term, count in counts.items())


def estimate(tally: dict[str, Any], prices: dict[str, Prices], cost: str) -> float:
    """As costOn() computes it."""
    deepest = max(prices["calls"].get(call, 0) for call in tally["calls"]) if cost == "ram" else 0
    return total(tally[cost], prices[cost]) + deepest + (tally["data"] if cost == "flash" else 0)


def solve(counts: list[dict[str, float]], amounts: list[float], known: list[float] | None = None) -> Prices:
    """Prices from 0 up with the least relative errors, where large errors count for more than their squares."""
    terms = sorted({term for each in counts for term in each})
    sizes = numpy.maximum(amounts, 120)  # A tiny model may fit in registers, and must not set the prices.
    matrix = numpy.array([[each.get(term, 0) for term in terms] for each in counts]) / numpy.c_[sizes]
    wanted = (amounts - numpy.array(known or 0)) / sizes
    weights = numpy.ones(len(counts))
    for _ in range(8):
        prices = nnls(matrix * weights[:, None], wanted * weights, maxiter=10_000)[0]
        weights = (weights + numpy.hypot(1, (matrix @ prices - wanted) / 0.08)) / 2
    return {term: round(float(price), 2) for term, price in zip(terms, prices) if price >= 0.005}


def fit_ram(tallies: Records, amounts: list[float]) -> dict[str, Prices]:
    """Only the deepest call counts. Which one that is, and the prices, are found in turn."""
    ram = solve([tally["ram"] for tally in tallies], amounts)
    calls = {}
    for call in {call for tally in tallies for call in tally["calls"]}:
        rests = [amount - total(t["ram"], ram) for t, amount in zip(tallies, amounts) if call in t["calls"]]
        calls[call] = float(numpy.quantile(rests, 0.15))
    for _ in range(6):
        deepest = [max(tally["calls"], key=lambda call: calls.get(call, 0)) for tally in tallies]
        prices = solve([tally["ram"] | {call: 1} for tally, call in zip(tallies, deepest)], amounts)
        calls = {call: prices.pop(call) for call in set(deepest) & set(prices)}
        ram = prices
    return {"ram": ram, "calls": calls}


def fit_prices(tallies: Records, measured: Records) -> dict[str, Prices]:
    flash, ram, cycles = ([each[cost] for each in measured] for cost in ("flash", "ram", "cycles"))
    return {
        "flash": solve([tally["flash"] for tally in tallies], flash, [tally["data"] for tally in tallies]),
        "cycles": solve([tally["cycles"] for tally in tallies], cycles),
    } | fit_ram(tallies, ram)


def report(tallies: Records, measured: Records, allowed: dict[str, float]) -> str:
    """The errors for models that the prices were not fitted to, by five-fold cross-validation."""
    folds = [
        fit_prices(*([each for i, each in enumerate(records) if i % 5 != fold] for records in (tallies, measured)))
        for fold in range(5)
    ]
    lines = []
    for cost, share in allowed.items():
        for kind in ("integer", "float"):
            errors = numpy.array(
                [
                    abs(estimate(tally, folds[i % 5], cost) / max(measured[i][cost], 8) - 1)
                    for i, tally in enumerate(tallies)
                    if f"{kind} function" in tally["flash"]
                ]
            )
            lines.append(
                f"  {cost}, {kind}: median error {numpy.median(errors):.1%}, worst {errors.max():.0%}, {numpy.mean(errors <= share):.1%} within {share:.0%}"
            )
    return "\n".join(lines)
