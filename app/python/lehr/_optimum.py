"""The inputs for which a model predicts the best."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from lehr._display import as_html
from lehr._messages import result_of
from lehr._watching import watched

if TYPE_CHECKING:
    from lehr._estimators import Model


@dataclasses.dataclass(frozen=True)
class Optimum:
    """With two goals, these are of the middle of the trade-off, and `to_frame` has all of it."""

    inputs: dict[str, float | str]
    predicted: dict[str, float]
    low: dict[str, float] | None
    high: dict[str, float] | None
    feasible: bool
    outside: bool
    warnings: list[str]
    trade_off: list[dict[str, Any]] = dataclasses.field(default_factory=list, repr=False)

    def to_frame(self) -> pd.DataFrame:
        """A row for each answer: the inputs, the predictions and the ends of their intervals."""
        return pd.DataFrame(
            {**answer["inputs"], **answer["predicted"]}
            | {f"{name}:{end}": value for end in ("low", "high") for name, value in (answer[end] or {}).items()}
            for answer in self.trade_off or [vars(self)]
        )

    def _repr_html_(self) -> str:
        verdict = "The best inputs." if self.feasible else "No inputs meet the requirements. These come closest."
        return as_html(verdict, self.to_frame())


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def optimise(
    model: "Model",
    *,
    minimise: str | Sequence[str] = (),
    maximise: str | Sequence[str] = (),
    aim: Mapping[str, float] | None = None,
    require: str | Sequence[str] = (),
    fix: Mapping[str, float | str] | None = None,
    range: Mapping[str, tuple[float, float]] | None = None,
    fractional: str | Sequence[str] = (),
    anywhere: bool = False,
    interval: float | None = None,
    seed: int = 1,
) -> Optimum:
    """Searches the inputs, within the trained ranges and near the training rows unless `anywhere` is set.

    A goal names a target, or a class as "TARGET:CLASS". A requirement is such as "cost<=40".
    """
    request = {
        "minimise": _listed(minimise),
        "maximise": _listed(maximise),
        "aim": [f"{target}={value}" for target, value in (aim or {}).items()],
        "require": _listed(require),
        "fix": [f"{column}={value}" for column, value in (fix or {}).items()],
        "range": [f"{column}={low}:{high}" for column, (low, high) in (range or {}).items()],
        "fractional": _listed(fractional),
        "anywhere": bool(anywhere),
        "seed": int(seed),
    } | ({} if interval is None else {"interval": float(interval)})
    project = model._project()
    return Optimum(**result_of(watched(lambda watch: project.optimise(json.dumps(request), watch))))
