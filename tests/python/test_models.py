import os
import re
import runpy
import signal
import subprocess
import sys
import threading
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lehr

pytestmark = pytest.mark.filterwarnings("ignore::lehr.LehrWarning")
ROOT = Path(__file__).parents[2]


def test_it_is_the_model_of_the_command_line_and_files_go_both_ways(ovens, quick, cli):
    ovens.loc[3, "speed"] = np.nan
    ovens.to_csv("ovens.csv", index=False)
    report = cli(*"train ovens.csv --hidden 6 --rounds 12 --devices host --seed 4 -o theirs.lehr".split())
    model = lehr.Regressor(**quick, seed=4).fit(ovens.drop(columns="strength"), ovens["strength"])
    assert model.report_["holdout"]["rmse"] == pytest.approx(report["holdout"]["rmse"], rel=1e-9)
    model.save("ours.lehr")
    cli("predict", "ours.lehr", "ovens.csv", "--interval", "0.8", "-o", "out.csv")
    theirs = lehr.load("theirs.lehr")
    shuffled = ovens.iloc[:, ::-1].assign(extra="text")
    np.testing.assert_allclose(
        np.column_stack([theirs.predict(shuffled), *model.predict_interval(shuffled, 0.8)]),
        pd.read_csv("out.csv"),
        atol=1e-6,
    )
    assert theirs.get_params()["hidden"] == [6] and theirs.seed == 4
    assert not cli("inspect", "ours.lehr")["holds_rows"]
    model.save("ours.lehr", with_data=True)
    assert cli("train", "ours.lehr", "--train-on", "-o", "ours.lehr")["run"] == 2


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/released/*/*.lehr")), ids=lambda path: path.name)
def test_every_released_file_predicts_as_it_did(path):
    model, rows = lehr.load(path), pd.read_csv(path.with_name("new.csv"))
    expected = pd.read_csv(path.with_suffix(".predictions.csv"), skip_blank_lines=False)
    if isinstance(model, lehr.Classifier):
        assert list(model.predict(rows)) == list(expected.iloc[:, 0])
        np.testing.assert_allclose(model.predict_proba(rows), expected.iloc[:, 1:], atol=1e-6)
    else:
        np.testing.assert_allclose(model.predict(rows).reshape(expected.shape), expected, rtol=1e-6)


def test_saving_loses_nothing(ovens, quick, cli):
    model = lehr.Regressor(**quick, target="strength").fit(ovens)
    model.save("m.lehr", with_data=True)
    with pytest.warns(lehr.LehrWarning, match="kept as m.backup.lehr"):
        model.save("m.lehr")
    assert cli("inspect", "m.backup.lehr")["holds_rows"]
    ovens.to_csv("ovens.csv")
    for write in (lambda: model.save("ovens.csv"), lambda: model.export("m.lehr"), lambda: lehr.load("ovens.csv")):
        with pytest.raises(ValueError, match="project|not a .lehr"):
            write()


def test_columns_of_every_kind(quick):
    random = np.random.default_rng(2)
    X = pd.DataFrame(
        {
            "size": pd.array([None, *random.integers(0, 9, 199)], dtype="Int64"),
            "machine": pd.Categorical(random.choice([7, 3, 12], 200)),
            "dry": random.random(200) < 0.5,
            "day": pd.Timestamp("2024-01-01", tz="CET") + pd.to_timedelta(random.uniform(0, 9, 200), unit="D"),
            "typed": [f"{x:.2f}" for x in random.random(200)],
        }
    )
    days = (X["day"] - X["day"].min()).dt.total_seconds() / 86400
    y = pd.DataFrame(
        {"a": X["size"].fillna(4) + 5 * (X["machine"] == 7) + 3 * X["dry"], "b": days + 4 * X["typed"].astype(float)}
    )
    model = lehr.Regressor(**quick).fit(X, y)
    assert model.report_["targets"] == ["a", "b"] and model.score(X, y) > 0.99
    other_types = X.astype({"machine": float, "typed": float, "size": float}).assign(
        day=X["day"].dt.tz_convert("UTC").astype(str)
    )
    np.testing.assert_array_equal(model.predict(other_types), model.predict(X))


def test_weights_decide_between_rows_that_disagree(quick):
    X, y = np.linspace(0, 1, 200)[:, None], np.arange(200) % 2 * 10.0
    assert lehr.Regressor(**quick).fit(X, y, sample_weight=1 + 8 * (y > 0)).predict(X).mean() == pytest.approx(
        9, abs=0.4
    )


def test_classes_keep_their_own_type_and_order(ovens, quick):
    y = np.array([10, 9, 100])[np.digitize(ovens["heat"], [2, 4])]
    model = lehr.Classifier(**quick).fit(ovens[["heat"]], y)
    assert list(model.classes_) == [9, 10, 100] and model.score(ovens, y) > 0.9
    assert model.predict_set(ovens, 0.9)[np.arange(240), np.searchsorted(model.classes_, y)].mean() > 0.85


def test_many_rows_give_the_predictions_and_warnings_of_few(quick):
    X = np.random.default_rng(3).uniform(1, 2, (60_000, 3))
    model = lehr.Regressor(**quick, log="x1").fit(X[:300], X[:300].sum(axis=1))
    X[40_000, 0], X[40_001, 1] = 0, np.nan
    for rows in X, X.astype(np.float32), pd.DataFrame(X), X[::-1][::-1]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            many = model.predict(rows)
        np.testing.assert_allclose(many[:49_000], model.predict(X[:49_000]), rtol=1e-5)
        texts = {warning.message.code: str(warning.message) for warning in caught}
        assert (
            "row 40001" in texts["unusable-number"] and "row 40002" in texts["filled-in"] and "outside-range" in texts
        )
    X[50_000, 2] = np.inf
    with pytest.raises(ValueError, match='"x3" is infinite in row 50001'):
        model.predict(X)


def test_bad_input_names_its_column(ovens, quick):
    X, y = ovens.drop(columns="strength"), ovens["strength"]
    mistyped = X.astype({"heat": object})
    mistyped.loc[5, "heat"] = "2..5"
    model = lehr.Regressor(**quick).fit(X, y)
    for call, message in [
        (lambda: lehr.Regressor().fit(X.assign(speed=np.inf), y), '"speed" is infinite in row 1'),
        (lambda: lehr.Regressor().fit(mistyped, y), "\"heat\" is of numbers, but row 6 has '2..5'"),
        (
            lambda: lehr.Regressor().fit(X.assign(heat=X["heat"].astype(str).str.replace(".", ",")), y),
            '"heat" is of numbers',
        ),
        (lambda: lehr.Regressor(log="hat").fit(X, y), "hat"),
        (lambda: lehr.Regressor(time=-1).fit(X, y), "The time is -1"),
        (lambda: lehr.Regressor().fit(X, X["line"]), "holds categories"),
        (lambda: model.predict(X.drop(columns="heat")), 'lacks a column that the model needs: "heat"'),
        (lambda: model.predict(X.assign(speed="fast")), '"speed" is of numbers'),
    ]:
        with pytest.raises(ValueError, match=re.escape(message)):
            call()
    with pytest.raises(TypeError, match="Did you mean 'hidden'"):
        lehr.Regressor(hiden=[3])


def test_warnings_speak_python(ovens, quick):
    with pytest.warns(lehr.LehrWarning, match="set keep='sample_id'") as caught:
        lehr.Regressor(**quick, target="strength").fit(ovens.assign(sample_id=range(240)))
    assert caught[0].filename == __file__ and caught[0].message.columns == ["sample_id"]


def test_every_setting_of_the_manual_is_a_documented_keyword():
    manual = (ROOT / "docs/command-line.md").read_text().split("## Settings")[1].split("## predict")[0]
    names = {name.replace("-", "_") for name in re.findall(r"^\| `--([a-z0-9-]+)", manual, re.M)}
    assert names == lehr.Regressor().get_params().keys() - {"callback", "progress"}
    assert all(f"    {name} : " in lehr.Classifier.__doc__ for name in names)
    assert f'version = "{lehr.__version__}"' in (ROOT / "pyproject.toml").read_text()


def test_a_callback_and_ctrl_c_stop_training_and_keep_the_model(ovens, capsys):
    endless = {"hidden": [6], "time": 500, "regularise": False, "devices": "host", "target": "strength"}
    ticks = []
    model = lehr.Regressor(**endless, progress=True).fit(ovens, callback=lambda now: ticks.append(now) or now.round > 5)
    assert model.report_["outcome"] == "stopped" and ticks[-1].energy < 0.1 and "%|" in capsys.readouterr().err

    def interrupt(now):
        if now.round > 5 and not ticks:
            ticks.append(now)
            threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()

    ticks.clear()
    with pytest.warns(lehr.LehrWarning, match="Interrupted"):
        model = lehr.Regressor(**endless, callback=interrupt).fit(ovens)
    assert model.score(ovens, ovens["strength"]) > 0.9


def test_exports_the_optimum_drift_and_the_notebook(ovens, quick, cli):
    ovens = ovens.rename(columns={"strength": "<b>y"})
    model = lehr.Regressor(**quick, target="<b>y").fit(ovens)
    model.export("f.py", format="python", name="f")
    np.testing.assert_allclose(runpy.run_path("f.py")["f"](ovens)[:, 0], model.predict(ovens), atol=1e-4)
    best = model.optimise(maximise="<b>y", fix={"line": "A"})
    assert best.inputs["heat"] == pytest.approx(np.pi, abs=0.3) and best.low["<b>y"] < 10.3 < best.high["<b>y"] + 0.6
    assert model.evaluate(ovens.iloc[::-1], ovens["<b>y"].iloc[::-1] + 8)["drifted"]
    assert model.to_frame().loc["held out", "rmse"] == model.report_["holdout"]["rmse"]
    page = model._repr_mimebundle_()["text/html"] + best._repr_html_()
    assert "<table" in page and "<svg" in page and "<b>" not in page


@pytest.mark.parametrize("vendors", ["/etc/OpenCL/vendors", "none"])
def test_it_trains_with_and_without_opencl_and_leaves_the_process_alone(vendors, tmp_path):
    script = """
import numpy, sklearn.linear_model, threadpoolctl
threads = lambda: {library["filepath"]: library["num_threads"] for library in threadpoolctl.threadpool_info()}
before = threads()
import lehr
X = numpy.random.default_rng(0).random((200, 2))
assert lehr.Regressor(hidden=4, time=0.5).fit(X, X.sum(axis=1)).score(X, X.sum(axis=1)) > 0.9
assert before.items() <= threads().items() and "libQt" not in open("/proc/self/maps").read()
print(len(lehr.devices()))
"""
    environment = os.environ | {"OCL_ICD_VENDORS": str(tmp_path / vendors)}
    output = subprocess.run([sys.executable, "-c", script], env=environment, check=True, capture_output=True).stdout
    assert (int(output) == 1) == (vendors == "none")
