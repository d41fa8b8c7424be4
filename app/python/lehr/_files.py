"""A .lehr file is a zip of the parts that the core reads and writes."""

import itertools
import os
import shutil
import uuid
import zipfile
import zlib
from io import BytesIO
from pathlib import Path
from typing import Any

import lehr._core as _core

from lehr._messages import translated_errors, warn

FilePath = str | os.PathLike[str]
_MOST_BYTES = 2 << 30


def read_project(path: FilePath) -> Any:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"Cannot open {os.fspath(path)}: it unpacks to more than 2 GB.")
            return _core.from_parts({name: archive.read(name) for name in archive.namelist()})
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise ValueError(f"Cannot open {os.fspath(path)}: it is damaged, or is not a .lehr file.") from None
    except _core.InputError as error:
        raise ValueError(f"Cannot open {os.fspath(path)}: {str(error).rstrip('.')}.") from None


def _is_project(path: Path) -> bool:
    if not path.is_file() or not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "manifest.json" in archive.namelist()


def _replace(path: Path, content: bytes) -> None:
    """In one step, so that a failure leaves the earlier file."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_export(path: FilePath, content: bytes) -> None:
    if _is_project(Path(path)):
        raise ValueError(f"{os.fspath(path)} is a Lehr project. Choose another name for the export.")
    _replace(Path(path), content)


def _keep_backup(project: Any, path: Path, with_data: bool) -> None:
    try:
        lost = project.would_lose(read_project(path), with_data)
    except ValueError:
        lost = ["a project that this Lehr cannot open"]
    if lost:
        words = itertools.chain(["backup"], (f"backup-{number}" for number in itertools.count(2)))
        backup = next(free for word in words if not (free := path.with_suffix(f".{word}{path.suffix}")).exists())
        shutil.copy2(path, backup)
        warn(
            f"The earlier {path} held {' and '.join(lost)} that the new one lacks, so it is kept as {backup}.", "backup"
        )


def write_project(project: Any, path: FilePath, with_data: bool) -> None:
    target = Path(path)
    if with_data and not project.has_table():
        raise ValueError("This model no longer has its table, so it cannot be saved with it.")
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, translated_errors():
        for name, part in project.parts(with_data).items():
            archive.writestr(name, part)
    if _is_project(target):
        _keep_backup(project, target, with_data)
    elif target.is_file() and target.stat().st_size > 0 and target.suffix.lower() != ".lehr":
        raise ValueError(f"{target} is not a Lehr project, and would be lost. Choose another name.")
    _replace(target, content.getvalue())


class Held:
    """A project that can be pickled. As a saved file, the pickle holds no rows."""

    def __init__(self, project: Any) -> None:
        self.project = project

    def __getstate__(self) -> dict[str, bytes]:
        return dict(self.project.parts(False))

    def __setstate__(self, parts: dict[str, bytes]) -> None:
        self.project = _core.from_parts(parts)
