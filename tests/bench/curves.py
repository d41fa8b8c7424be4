"""Error against time, as every contestant reports it."""

import math
import statistics

Curve = list[tuple[float, float]]  # Seconds and SSE. The last is the model's own.


def time_to(goal: float, curves: list[Curve]) -> float:
    return statistics.median(next((time for time, error in curve if error <= goal), math.inf) for curve in curves)


def final_error(curves: list[Curve]) -> float:
    return statistics.median(curve[-1][1] if math.isfinite(curve[-1][1]) else math.inf for curve in curves)


def median_curve(curves: list[Curve]) -> Curve:
    """The lowest error so far of the run that ends in the middle, at about ten points a decade of time."""
    points: Curve = []
    lowest = math.inf
    curve = sorted(curves, key=lambda each: final_error([each]))[len(curves) // 2]
    for time, error in curve:
        lowest = min(lowest, error)
        if math.isfinite(lowest) and (not points or time > 1.25 * points[-1][0] or time == curve[-1][0]):
            points.append((time, lowest))
    return points
