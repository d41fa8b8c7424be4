"""The two estimators, for scikit-learn and on their own."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import lehr._core as _core
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from lehr._display import as_html, bar_chart
from lehr._files import FilePath, Held, read_project, write_export, write_project
from lehr._keywords import KEYWORDS, Keywords, describe_keywords, texts_of, values_of
from lehr._messages import result_of, translated_errors
from lehr._optimum import optimise
from lehr._tables import Columns, label_of
from lehr._watching import Progress, watched

Numbers = NDArray[np.float64]
Rows: TypeAlias = ArrayLike | pd.DataFrame
_ROWS_WORTH_NOT_COPYING = 50_000


def project_on(columns: Columns, y: Any, sample_weight: ArrayLike | None, settings: Mapping[str, Any]) -> Any:
    """Without y, the keyword `target` names the targets among the columns."""
    texts = texts_of(settings)
    if y is None and "target" not in texts:
        raise ValueError("Lehr requires y to be passed, but the target y is None. Or name a column of X as target.")
    if y is not None and "target" in texts:
        raise ValueError("Give either y, or target to name a column of X, but not both.")
    if len(next(iter(columns.values.values()))) == 1:
        raise ValueError("X has only one sample; training takes at least 2 rows.")
    if y is not None:
        texts["target"] = columns.add_targets(y)
    if sample_weight is not None:
        weights = np.asarray(sample_weight, dtype=float)
        if weights.ndim != 1 or not weights.any():
            raise ValueError(
                "sample_weight must have one number for each row, and at least one weight must be non-zero."
            )
        texts["row-weights"] = [columns.add("sample_weight", weights)]
    categories = texts.get("categorical", []) + [name for name in texts.get("ignore", []) if not texts.get("derive")]
    categories += texts["target"] if texts.get("task") == ["classification"] else []
    with translated_errors():
        return _core.project_on(columns.table(categories, has_header=columns.are_named), texts)


class Model(Keywords, BaseEstimator):
    """What a regressor and a classifier share."""

    _task: str

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.multi_output = self._task == "regression"
        tags.non_deterministic = vars(self)["rounds"] is None and vars(self)["epochs"] is None
        return tags

    def _fit(
        self, X: Rows, y: Any, sample_weight: ArrayLike | None, callback: Callable[[Progress], object] | None
    ) -> None:
        settings = self.get_params(deep=False)
        if settings["task"] not in (None, self._task):
            raise ValueError(f"A {type(self).__name__} is for {self._task}, so task cannot be {settings['task']!r}.")
        columns = Columns.of(X)
        names = list(columns.values)
        project = project_on(
            columns, y, sample_weight, {name: settings[name] for name in KEYWORDS} | {"task": self._task}
        )
        trained = watched(project.train, callback or settings["callback"], settings["progress"])
        if not trained.has_model():
            raise KeyboardInterrupt("Training was stopped before its first round, so there is no model.")
        self._adopt(trained, quiet=False)
        if y is None:
            names = [name for name in names if name not in self.report_["targets"] or self._description["has_lags"]]
        self._take_names(names, columns.are_named)

    def _adopt(self, project: Any, *, quiet: bool) -> None:
        self._held = Held(project)
        with translated_errors():
            self._description = result_of(project.describe(), quiet=quiet)
        self.report_: dict[str, Any] = self._description["report"] | {"warnings": self._description["warnings"]}
        self._take_names([column["name"] for column in self._description["columns"]], True)

    def _take_names(self, names: list[str], are_named: bool) -> None:
        self._names = names
        self.n_features_in_ = len(names)
        if are_named:
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _project(self) -> Any:
        check_is_fitted(self)
        return self._held.project

    def _columns_of(self, X: Rows) -> Columns:
        """Only those that the model reads, under its names, unless one is missing."""
        check_is_fitted(self)
        given = Columns.of(X)
        needed = [column["name"] for column in self._description["columns"]]
        is_by_name = given.are_named and (hasattr(self, "feature_names_in_") or given.values.keys() >= {*needed})
        if not is_by_name and len(given.values) != len(self._names):
            name, count = type(self).__name__, len(self._names)
            raise ValueError(f"X has {len(given.values)} features, but {name} is expecting {count} features as input.")
        values = given.values if is_by_name else dict(zip(self._names, given.values.values()))
        keeps_all = self._description["has_lags"] or not values.keys() >= {*needed}
        return Columns(values if keeps_all else {name: values[name] for name in needed}, given.are_named)

    def _table_of(self, columns: Columns) -> Any:
        kinds = {column["name"]: column["is_category"] for column in self._description["columns"]}
        kinds |= {target: self._task == "classification" for target in self.report_["targets"]}
        return columns.table([name for name in kinds if kinds[name]], [name for name in kinds if not kinds[name]])

    def _floats_of(self, columns: Columns) -> list[Any]:
        """The model's inputs as they lie in memory, if they are all numbers and many. Otherwise none."""
        inputs = self._description["columns"]
        arrays = [columns.values.get(column["name"]) for column in inputs if not column["is_category"]]
        dtypes = [getattr(array, "dtype", None) for array in arrays]
        if len(arrays) < len(inputs) or not all(
            isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in dtypes
        ):
            return []
        if self._description["has_lags"] or len(np.asarray(arrays[0])) < _ROWS_WORTH_NOT_COPYING:
            return []
        return [
            np.require(array, np.float32 if dtype == np.float32 else float, ["A", "E"])
            for array, dtype in zip(arrays, dtypes)
        ]

    def _predict(self, X: Rows, interval: float | None = None, simulate: bool = False) -> tuple[Numbers, Numbers]:
        columns = self._columns_of(X)
        with translated_errors():
            if interval is None and not simulate and (floats := self._floats_of(columns)):
                values = ends = np.empty((len(floats[0]), len(self._description["classes"] or self.report_["targets"])))
                report = self._project().predict_columns(floats, values)
            else:
                values, ends, report = self._project().predict(self._table_of(columns), interval, simulate)
        result_of(report)
        return values, ends

    def evaluate(self, X: Rows, y: Any = None) -> dict[str, Any]:
        """The scores on these rows, and whether the model has drifted, as `lehr-cli evaluate --json` gives them.

        Without y, X must hold the targets.
        """
        columns, targets = self._columns_of(X), self.report_["targets"]
        if y is None:
            columns.values |= {name: values for name, values in Columns.of(X).values.items() if name in targets}
        else:
            columns.values = {name: values for name, values in columns.values.items() if name not in targets}
            columns.add_targets(y, targets)
        with translated_errors():
            return result_of(self._project().evaluate(self._table_of(columns)))

    def export(
        self,
        path: FilePath,
        format: str = "c",
        *,
        name: str = "model",
        clamp: bool = False,
        interval: float | None = None,
        self_test: bool = False,
        chip: str | None = None,
    ) -> dict[str, Any]:
        """Writes the model as a file that needs no Lehr, in any format of `lehr-cli export`, and gives its sizes."""
        request = {"format": format, "name": name, "clamp": bool(clamp), "self_test": bool(self_test)}
        optional = {"interval": None if interval is None else float(interval), "chip": chip}
        with translated_errors():
            content, report = self._project().export(
                json.dumps(request | {key: x for key, x in optional.items() if x is not None})
            )
        write_export(path, content)
        return result_of(report)

    def save(self, path: FilePath, *, with_data: bool = False) -> None:
        """Writes a .lehr file, which the window and the command line open. It holds no rows unless you ask for them."""
        write_project(self._project(), path, with_data)

    optimise = optimise

    def to_frame(self) -> pd.DataFrame:
        """The model's scores, beside those of a linear model and of a constant."""
        check_is_fitted(self)
        judged = "holdout" if self.report_["holdout"] else "train"
        word = "held out" if self.report_["holdout"] else "training"
        lines = {"held out": self.report_["holdout"], "training": self.report_["train"]}
        lines |= {f"{name}, {word}": scores[judged] for name, scores in self.report_["baselines"].items()}
        keys = (
            ["rows", "accuracy", "log_loss"]
            if self._task == "classification"
            else ["rows", "rmse", "mae", "max_error", "r2"]
        )
        return pd.DataFrame.from_dict({name: line for name, line in lines.items() if line}, orient="index")[keys]

    def history(self) -> pd.DataFrame:
        """The energy and the temperature, round by round."""
        check_is_fitted(self)
        return pd.DataFrame(self._description["history"]).astype(float)

    def _repr_html_(self) -> str:
        if not hasattr(self, "report_"):
            return str(super()._repr_html_())
        scores = self.to_frame()
        measure = scores.columns[1]
        chart = bar_chart(measure.replace("rmse", "RMSE"), list(scores.index), list(scores[measure].astype(float)))
        return as_html(self._description["headline"], scores, chart)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}


class Regressor(RegressorMixin, Model):
    """A small neural network that predicts one or several numbers. A keyword that is None leaves the choice to Lehr."""

    _task = "regression"

    def fit(
        self,
        X: Rows,
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        *,
        callback: Callable[[Progress], object] | None = None,
    ) -> "Regressor":
        """Ctrl-C stops training, and keeps the best model so far."""
        self._fit(X, y, sample_weight, callback)
        self._is_flat = len(self.report_["targets"]) == 1 and np.ndim(np.asarray(y)) < 2
        return self

    def _shaped(self, values: Numbers) -> Numbers:
        return values[:, 0] if getattr(self, "_is_flat", values.shape[1] == 1) else values

    def predict(self, X: Rows, *, simulate: bool = False) -> Numbers:
        """NaN for a row that cannot be predicted. With `simulate`, a model with lags is fed its own predictions."""
        return self._shaped(self._predict(X, simulate=simulate)[0])

    def predict_interval(self, X: Rows, probability: float = 0.9) -> tuple[Numbers, Numbers]:
        """The low and the high ends between which the truth lies with this probability, each shaped as `predict`."""
        values, ends = self._predict(X, probability)
        low, high = (self._shaped(np.where(np.isnan(values), np.nan, ends[:, end::2])) for end in (0, 1))
        return low, high


class Classifier(ClassifierMixin, Model):
    """A small neural network that predicts a class. A keyword that is None leaves the choice to Lehr."""

    _task = "classification"

    def fit(
        self,
        X: Rows,
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        *,
        callback: Callable[[Progress], object] | None = None,
    ) -> "Classifier":
        """Ctrl-C stops training, and keeps the best model so far."""
        if y is None:
            self._fit(X, None, sample_weight, callback)
            return self
        labels = pd.Series(y, copy=False) if isinstance(y, pd.Series) else pd.Series(column_or_1d(y, warn=True))
        known = np.asarray(labels.dropna().infer_objects().tolist() if labels.dtype.kind == "O" else labels.dropna())
        check_classification_targets(known)
        classes = np.unique(known)
        if len(classes) == 1:
            raise ValueError(f"y has only one class, {classes[0]}, so there is nothing to learn.")
        self._fit(X, labels, sample_weight, callback)
        self.classes_ = classes
        return self

    def _adopt(self, project: Any, *, quiet: bool) -> None:
        super()._adopt(project, quiet=quiet)
        levels = self._description["classes"]
        are_whole = all(level.removeprefix("-").isdecimal() and str(int(level)) == level for level in levels)
        if levels == ["False", "True"]:
            self.classes_ = np.array([False, True])
        else:
            self.classes_ = np.array([int(level) for level in levels] if are_whole else levels)

    def _by_class(self, values: Numbers) -> Numbers:
        """A class that no training row had gets 0."""
        places = {level: place for place, level in enumerate(self._description["classes"])}
        wanted = [places.get(label_of(value).strip(), -1) for value in self.classes_]
        return values if wanted == list(range(values.shape[1])) else np.pad(values, ((0, 0), (0, 1)))[:, wanted]

    def predict_proba(self, X: Rows) -> Numbers:
        """A column for each of `classes_`."""
        return self._by_class(self._predict(X)[0])

    def predict(self, X: Rows) -> NDArray[Any]:
        """None for a row that cannot be predicted."""
        chances, threshold = self.predict_proba(X), self._description["threshold"]
        classes = self.classes_[
            chances.argmax(axis=1) if threshold is None else (chances[:, 1] >= threshold).astype(int)
        ]
        is_unknown = np.isnan(chances).any(axis=1)
        return np.where(is_unknown, np.array(None), classes) if is_unknown.any() else classes

    def predict_set(self, X: Rows, probability: float = 0.9) -> NDArray[np.bool_]:
        """For each row and each of `classes_`, whether it is in the set that holds the truth with this probability."""
        return self._by_class(self._predict(X, probability)[1]) > 0


Regressor.__doc__ = f"{Regressor.__doc__}{describe_keywords()}"
Classifier.__doc__ = f"{Classifier.__doc__}{describe_keywords()}"


def model_of(project: Any) -> Regressor | Classifier:
    """With the settings of its run, but for the targets, which go with the table."""
    with translated_errors():
        description = json.loads(project.describe())
    settings = values_of(description["settings"]) | {"target": None, "task": None}
    if settings.get("row_weights") == "sample_weight":
        del settings["row_weights"]
    model = (Classifier if description["classes"] else Regressor)(**settings)
    model._adopt(project, quiet=True)
    return model


def load(path: FilePath, *, run: int | None = None) -> Regressor | Classifier:
    """The model of any .lehr file, or that of its run of this number."""
    project = read_project(path)
    with translated_errors():
        return model_of(project if run is None else project.with_run(run))
