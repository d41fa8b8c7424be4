"""Runs the core's work on another thread, so that this one can show its progress and answer Ctrl-C."""

import concurrent.futures
import dataclasses
import json
import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

import lehr._core as _core
from tqdm.auto import tqdm

from lehr._messages import translated_errors, warn

Result = TypeVar("Result")
_SECONDS_BETWEEN_REPORTS = 0.1
_SECONDS_OF_A_DOUBLE_PRESS = 2
_last_interruption = -math.inf


@dataclasses.dataclass(frozen=True)
class Progress:
    """How far a run or a study has come. For a study, `round` counts its finished runs."""

    fraction: float
    seconds: float
    round: int
    energy: float = math.nan
    temperature: float = math.nan


class Display:
    """A progress bar, and the user's callback."""

    def __init__(self, callback: Callable[[Progress], object] | None, progress: bool | None) -> None:
        self._callback = callback
        layout = "{percentage:3.0f}%|{bar}| {elapsed}{postfix}"
        self._bar = tqdm(
            total=1, bar_format=layout, disable=None if progress is None else not progress, leave=bool(progress)
        )

    def show(self, progress: Progress) -> bool:
        """True if the work is to stop."""
        self._bar.n = min(max(progress.fraction, 0), 1)
        self._bar.set_postfix_str("" if math.isnan(progress.energy) else f"energy {progress.energy:.3g}")
        return bool(self._callback and self._callback(progress))

    def close(self) -> None:
        self._bar.close()


def note_interruption() -> None:
    """The first Ctrl-C ends only Lehr's work, which would otherwise be lost. A second one soon after ends the caller's."""
    global _last_interruption
    earlier, _last_interruption = _last_interruption, time.monotonic()
    if _last_interruption - earlier < _SECONDS_OF_A_DOUBLE_PRESS:
        raise KeyboardInterrupt
    warn("Interrupted: the best result so far is kept. To end the program too, press Ctrl-C twice.", "interrupted")


def watched(
    work: Callable[[Any], Result], callback: Callable[[Progress], object] | None = None, progress: bool | None = False
) -> Result:
    """`work` takes a `_core.Watch`. The callback is called on this thread."""
    watch = _core.Watch()
    display = Display(callback, progress)
    with concurrent.futures.ThreadPoolExecutor(1) as thread, translated_errors():
        try:
            future = thread.submit(work, watch)
            is_done = False
            while not is_done:
                is_done = bool(concurrent.futures.wait([future], _SECONDS_BETWEEN_REPORTS).done)
                report = json.loads(watch.latest())
                if report and display.show(Progress(**{key: x for key, x in report.items() if x is not None})):
                    break
        except KeyboardInterrupt:
            note_interruption()
        finally:
            watch.stop()
            display.close()
        return future.result()
