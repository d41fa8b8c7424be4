import concurrent.futures
import multiprocessing
import os
import signal

import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import lehr

pytestmark = pytest.mark.filterwarnings("ignore::lehr.LehrWarning")
RULES = {
    "activations": ["tanh", "0*x", "sin(k*x) for k in 1, 2"],
    "seeds": 3,
    "steps": 600,
    "hidden": [5],
    "population": 4,
}
RULES |= {"devices": "host", "target": "strength"}


def assert_same(study, local, rows):
    pd.testing.assert_frame_equal(
        study.runs.drop(columns="seconds"), local.runs.drop(columns="seconds"), check_exact=True
    )
    np.testing.assert_array_equal(study.model.predict(rows), local.model.predict(rows))
    assert study.verdict == local.verdict


def test_a_comparison_ranks_shows_and_saves(ovens, cli):
    study = lehr.compare(ovens, **RULES)
    assert len(study.runs) == 12 and study.ranking["name"].iloc[-1] == "0*x"
    assert "<table" in study._repr_html_() and study._repr_html_().count("<rect") == 4
    study.save("study.lehr")
    assert [entry["median"] for entry in cli("compare", "study.lehr")["ranking"]] == list(study.ranking["median"])
    assert_same(lehr.load_study("study.lehr"), study, ovens)


def test_shrink_finds_a_small_network(ovens):
    search = lehr.shrink(ovens, tolerance=0.6, target="strength", rounds=15, devices="host")
    assert search.met and search.model.report_["weights"] < 30 and search.model.score(ovens, ovens["strength"]) > 0.95
    assert len(search.sizes) == search._repr_html_().count("<rect")


def test_a_pool_of_processes_gives_the_local_crossed_study(ovens):
    rules = RULES | {"topologies": [[2], [4, 3]], "seeds": 2}
    with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        study = lehr.compare(ovens, **rules, executor=pool)
    assert set(study.ranking["on"]) == {"layers 2", "layers 4,3"}
    assert_same(study, lehr.compare(ovens, **rules), ovens)


def test_dask_gives_the_local_study_even_if_a_worker_is_killed(ovens):
    rules = RULES | {"steps": 6000}
    local = lehr.compare(ovens, **rules)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster,
        Client(cluster) as client,
    ):
        assert_same(lehr.compare(ovens, **rules, executor=client.get_executor()), local, ovens)
        victims = list(client.run(os.getpid).values())[:1]
        ended_at_the_kill = []

        def kill_one(progress):
            if progress.round > 0 and victims:
                os.kill(victims.pop(), signal.SIGKILL)
                ended_at_the_kill.append(progress.round)

        assert_same(lehr.compare(ovens, **rules, executor=client.get_executor(), callback=kill_one), local, ovens)
        assert ended_at_the_kill[0] < 11
