"""Slow: it builds the package again, and installs PyTorch."""

import os
import subprocess
import sys
from pathlib import Path

SCRIPT = """
import numpy, torch
from PySide6.QtCore import QCoreApplication
application = QCoreApplication([])
import lehr
X = numpy.random.default_rng(0).random((200, 2))
model = lehr.Regressor(time=1).fit(X, X.sum(axis=1))
assert model.score(X, X.sum(axis=1)) > 0.99 and torch.tensor(X).mm(torch.tensor(X.T)).numpy().round(6).any()
model.export("m.onnx", format="onnx")
assert "site-packages" in lehr.__file__
loaders = [line for line in open("/proc/self/maps") if "libOpenCL" in line]
assert loaders and not any("site-packages" in line for line in loaders)
"""


def test_pip_installs_a_package_that_works_beside_pyside_and_pytorch(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    python = tmp_path / "venv/bin/python"
    for command in (
        [sys.executable, "-m", "venv", "venv"],
        [python, "-m", "pip", "install", f"git+{Path(__file__).parents[2].as_uri()}", "PySide6-Essentials", "torch"],
        [python, "-c", SCRIPT],
    ):
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "m.onnx").stat().st_size > 0
