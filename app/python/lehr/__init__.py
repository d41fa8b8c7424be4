"""Lehr turns a table into a small neural network.

model = lehr.Regressor().fit(X, y)
model.predict(X)
model.export("model.h", format="c")
"""

import atexit
import json

import lehr._opencl  # noqa: F401 (It has to come before _core.)
import lehr._core as _core
import pandas as pd

from lehr._estimators import Classifier, Regressor, load
from lehr._messages import LehrWarning
from lehr._optimum import Optimum, optimise
from lehr._studies import Comparison, SizeSearch, compare, load_study, shrink
from lehr._watching import Progress

__version__: str = _core.version
__all__ = [
    "Classifier",
    "Comparison",
    "LehrWarning",
    "Optimum",
    "Progress",
    "Regressor",
    "SizeSearch",
    "compare",
    "devices",
    "load",
    "load_study",
    "optimise",
    "shrink",
]

# A driver's compiler cannot be interrupted, and would crash if the process ended beneath it.
atexit.register(_core.wait_for_compilers)


def devices() -> pd.DataFrame:
    """The OpenCL devices, and the processor without OpenCL. The keyword `devices` takes their ids."""
    return pd.DataFrame(json.loads(_core.devices()))
