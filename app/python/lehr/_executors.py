"""A comparison's runs on a `concurrent.futures` executor. The executor does the scheduling."""

import concurrent.futures
import pickle
import tempfile
import threading
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lehr._core as _core

from lehr._messages import translated_errors
from lehr._watching import Display, Progress, note_interruption

Place = tuple[int, int, int]
Parts = dict[str, bytes]
_MOST_TRIES = 3

_cache_lock = threading.Lock()
_cache: dict[str, Any] = {}  # In a worker: the latest study's project, with its table.


def run_trial(study: str, place: Place, source: bytes | Path, _name: str) -> Parts | None:
    """Runs in a worker. None if that has not got the project, and cannot see its file."""
    with _cache_lock:
        if study not in _cache:
            if isinstance(source, Path) and not source.exists():
                return None
            _cache.clear()
            _cache[study] = _core.from_parts(pickle.loads(source if isinstance(source, bytes) else source.read_bytes()))
        project = _cache[study]
    with translated_errors():
        return dict(project.run_trial(place).parts(False))


class _Dispatch:
    """Gets the table to each worker once: by Dask's broadcast, or else through a file that only the user can read."""

    def __init__(self, executor: concurrent.futures.Executor, planned: Any, folder: str) -> None:
        self._executor = executor
        self._study = uuid.uuid4().hex
        self._content = pickle.dumps(planned.parts(True))
        self._client = (
            getattr(executor, "_client", None) if type(executor).__module__.startswith("distributed") else None
        )
        self._source: Any = None
        if self._client is None:
            self._source = Path(folder, "project")
            self._source.write_bytes(self._content)

    def submit(self, place: Place, *, with_table: bool = False) -> "concurrent.futures.Future[Parts | None]":
        if self._client is not None and (self._source is None or self._source.status != "finished"):
            self._client.wait_for_workers(1)
            self._source = self._client.scatter(self._content, broadcast=True, hash=False)
        # A new name each time, or Dask would give the earlier try's failure again.
        return self._executor.submit(
            run_trial, self._study, place, self._content if with_table else self._source, uuid.uuid4().hex
        )


def compare_on(
    executor: concurrent.futures.Executor,
    project: Any,
    callback: Callable[[Progress], object] | None,
    progress: bool | None,
) -> Any:
    """A run that is lost with its worker is tried again. Ctrl-C keeps the runs that have ended."""
    start = time.monotonic()
    planned = project.plan_comparison()
    tries = dict.fromkeys(planned.trials(), 1)
    results: list[tuple[Place, Any]] = []
    pending: dict[concurrent.futures.Future[Parts | None], Place] = {}
    display = Display(callback, progress)
    with tempfile.TemporaryDirectory() as folder:
        try:
            dispatch = _Dispatch(executor, planned, folder)
            for place in tries:
                pending[dispatch.submit(place)] = place
            while pending:
                concurrent.futures.wait(pending, 0.1, concurrent.futures.FIRST_COMPLETED)
                for future in [each for each in pending if each.done()]:
                    place = pending.pop(future)
                    if future.cancelled() or future.exception():
                        tries[place] += 1
                        if tries[place] > _MOST_TRIES:
                            future.result()
                        pending[dispatch.submit(place)] = place
                    elif (parts := future.result()) is None:
                        pending[dispatch.submit(place, with_table=True)] = place
                    else:
                        results.append((place, _core.from_parts(parts)))
                if display.show(Progress(len(results) / len(tries), time.monotonic() - start, len(results))):
                    break
        except KeyboardInterrupt:
            note_interruption()
        finally:
            display.close()
            for future in pending:
                future.cancel()
    return planned.with_trials(sorted(results, key=lambda result: result[0]), time.monotonic() - start)
