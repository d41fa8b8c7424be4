import json
import os
import subprocess

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def quick():
    return {"hidden": [6], "rounds": 12, "devices": "host"}


@pytest.fixture
def ovens():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "heat": random.uniform(0, 6, 240),
            "line": random.choice(["A", "B", "ü,1"], 240),
            "speed": random.uniform(1, 2, 240),
        }
    )
    frame["strength"] = 10 * np.sin(frame["heat"] / 2) + 4 * (frame["line"] == "B") + random.normal(0, 0.2, 240)
    return frame


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return json.loads(
            subprocess.run([os.environ["LEHR_CLI"], *words, "--json"], check=True, capture_output=True).stdout
        )

    return run
