"""Many runs at once: comparisons, and the search for the smallest network."""

import concurrent.futures
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from lehr._display import as_html, bar_chart
from lehr._estimators import Classifier, Regressor, Rows, model_of, project_on
from lehr._executors import compare_on
from lehr._files import FilePath, Held, read_project, write_project
from lehr._messages import result_of, translated_errors
from lehr._tables import Columns
from lehr._watching import Progress, watched


class _Study:
    def __init__(self, project: Any, report: dict[str, Any]) -> None:
        self._held = Held(project)
        self.report = report
        """As `lehr-cli compare --json` or `lehr-cli shrink --json` gives it."""
        self.verdict: str = report["verdict"]

    @property
    def model(self) -> Regressor | Classifier:
        """The network of the chosen entry."""
        return model_of(self._held.project)

    def save(self, path: FilePath, *, with_data: bool = False) -> None:
        """Writes a .lehr file with the study, which the window opens. It holds no rows unless you ask for them."""
        write_project(self._held.project, path, with_data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.verdict}>"


class Comparison(_Study):
    """Entries that were trained under the same rules."""

    def _parts(self) -> list[tuple[dict[str, str], dict[str, Any]]]:
        parts = self.report.get("parts", [self.report])
        return [({"on": part["on"]} if "on" in part else {}, entry) for part in parts for entry in part["ranking"]]

    @property
    def ranking(self) -> pd.DataFrame:
        """A row an entry, the best first. `median`, `low` and `high` are of the validation error over the seeds."""
        first = ["name", "median", "low", "high", "holdout", "tied_with"]
        frame = pd.DataFrame(on | {key: entry[key] for key in first} | entry for on, entry in self._parts())
        return frame.drop(columns="seeds").astype(dict.fromkeys(first[1:5], float))

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each entry and seed."""
        return pd.DataFrame(on | {"name": entry["name"]} | run for on, entry in self._parts() for run in entry["seeds"])

    def to_frame(self) -> pd.DataFrame:
        return self.ranking

    def _repr_html_(self) -> str:
        ranking = self.ranking
        table = ranking.iloc[:, : list(ranking).index("tied_with") + 1]
        labels = table["name"] + ", " + table["on"] if "on" in table else table["name"]
        title = f"Validation {self.report['metric']}: the median, and the range over the seeds"
        return as_html(
            self.verdict,
            table,
            bar_chart(title, list(labels), list(table["median"]), list(zip(table["low"], table["high"]))),
        )


class SizeSearch(_Study):
    """Ever larger networks, until one was good enough."""

    @property
    def met(self) -> bool:
        """Whether the chosen network meets the tolerance and keeps to the budget."""
        return bool(self.report["met"])

    @property
    def sizes(self) -> pd.DataFrame:
        """A row for each size that was tried."""
        return pd.DataFrame(self.report["sizes"]).drop(columns="seeds", errors="ignore")

    def to_frame(self) -> pd.DataFrame:
        return self.sizes

    def _repr_html_(self) -> str:
        table = self.sizes.reindex(
            columns=["name", "weights", "bytes", "validation", "validation_bound", "holdout", "met"]
        )
        chart = bar_chart(
            f"Validation {self.report['metric']}", list(table["name"]), list(table["validation"].astype(float))
        )
        return as_html(self.verdict, table, chart)


def _with_rules(project: Any, **rules: Any) -> Any:
    given = {name: value for name, value in rules.items() if value is not None}
    with translated_errors():
        return project.with_study_rules(json.dumps(given, default=lambda number: number.item()))


def _entries(entries: Iterable[Any] | None) -> list[str] | None:
    if entries is None or isinstance(entries, str):
        return None if entries is None else [entries]
    return [str(entry) if isinstance(entry, str | int) else ",".join(map(str, entry)) or "none" for entry in entries]


def compare(
    X: Rows,
    y: Any = None,
    *,
    activations: Iterable[str] | None = None,
    topologies: Iterable[Sequence[int] | int | str] | None = None,
    trainers: Iterable[str] | None = None,
    seeds: int = 5,
    steps: int | None = None,
    metric: str = "rmse",
    discover: float | None = None,
    executor: concurrent.futures.Executor | None = None,
    sample_weight: ArrayLike | None = None,
    callback: Callable[[Progress], object] | None = None,
    progress: bool | None = None,
    **settings: Any,
) -> Comparison:
    """Ranks activations, hidden layers or trainers. Activations and topologies together are crossed.

    Each run's budget is `steps`, or the setting `time` or `rounds`. `discover` first searches for activations for so
    many seconds. With an `executor`, such as Dask's, the runs go to its workers. The other keywords are those of
    `Regressor`. Ctrl-C keeps the runs that have ended.
    """
    if executor is not None and discover is not None:
        raise ValueError("The search for activations runs on one machine. Give either discover or executor.")
    rivals = _entries(activations)
    project = project_on(Columns.of(X), y, sample_weight, settings)
    project = _with_rules(
        project,
        activations=rivals,
        topologies=_entries(topologies),
        trainers=_entries(trainers),
        seeds=seeds,
        steps=steps,
        metric=metric,
    )
    if executor is None:
        done = watched(lambda watch: project.compare(discover, rivals or [], watch), callback, progress)
    else:
        with translated_errors():
            done = compare_on(executor, project, callback, progress)
    return Comparison(done, result_of(done.comparison()))


def shrink(
    X: Rows,
    y: Any = None,
    *,
    tolerance: float | Mapping[str, float] | None = None,
    metric: str = "rmse",
    chip: str | None = None,
    flash: int | None = None,
    cycles: int | None = None,
    steps: int | None = None,
    sample_weight: ArrayLike | None = None,
    callback: Callable[[Progress], object] | None = None,
    progress: bool | None = None,
    **settings: Any,
) -> SizeSearch:
    """Finds the smallest network whose error is within a tolerance, or the best within a chip's flash or cycles.

    The other keywords are those of `Regressor`; `hidden` is the largest network to try.
    """
    project = project_on(Columns.of(X), y, sample_weight, settings)
    goal: dict[str, Any] = (
        {"tolerances": dict(tolerance)} if isinstance(tolerance, Mapping) else {"tolerance": tolerance}
    )
    project = _with_rules(project, metric=metric, chip=chip, flash=flash, cycles=cycles, steps=steps, **goal)
    done = watched(project.shrink, callback, progress)
    return SizeSearch(done, result_of(done.size_search()))


def load_study(path: FilePath) -> Comparison | SizeSearch:
    """The comparison in a .lehr file, or else its search for the smallest network."""
    project = read_project(path)
    for kind, report in (Comparison, project.comparison()), (SizeSearch, project.size_search()):
        if report:
            return kind(project, result_of(report, quiet=True))
    raise ValueError(f"{path} holds no study.")
