"""Loads the OpenCL loader, which `_core` links.

The machine's own loader comes first, since only it is sure to know where that machine keeps its drivers. The package has
a spare, so that it can be imported on a machine without OpenCL.
"""

import ctypes
from pathlib import Path

_SPARE = Path(__file__).with_name("libOpenCL.so.1")
if _SPARE.exists():
    try:
        ctypes.CDLL(_SPARE.name)
    except OSError:
        ctypes.CDLL(str(_SPARE))
