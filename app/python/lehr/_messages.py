"""The core's warnings and errors, in Python's terms."""

import contextlib
import json
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import lehr._core as _core


class LehrWarning(UserWarning):
    """Something that Lehr decided, assumed or doubts. Its `code` stays the same when the text is reworded."""

    def __init__(self, text: str, code: str = "", columns: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.code = code
        self.columns = list(columns)


def in_python_terms(text: str) -> str:
    """Turns "set --equal-rows apart." into "set equal_rows='apart'.". Text in double quotes is the user's."""

    def keyword(match: re.Match[str]) -> str:
        name, value = (match["name"] or "").replace("-", "_"), match["value"]
        if not name:
            return match[0]
        if not match["set"]:
            return name + (f" {value}" if value else "")
        if not value:
            return f"set {name}=True" if text[match.end() :] == "." else f"set {name}"
        return f"set {name}={value.strip(chr(39))!r}"

    return re.sub(
        r""""[^"\n]*"|(?P<set>set )?--(?P<name>[a-z][a-z0-9-]*)(?: (?P<value>'.*'|\S+)(?=\.$))?""", keyword, text
    )


def warn(text: str, code: str, columns: Sequence[str] = ()) -> None:
    """Points at the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == "lehr":
        level, frame = level + 1, frame.f_back
    warnings.warn(LehrWarning(in_python_terms(text), code, columns), stacklevel=level)


def result_of(text: str, *, quiet: bool = False) -> dict[str, Any]:
    """Reads a result of the core, and issues its warnings."""
    result: dict[str, Any] = json.loads(text)
    for warning in [] if quiet else result["warnings"]:
        warn(warning["text"], warning["code"], warning["columns"])
    result["warnings"] = [in_python_terms(warning["text"]) for warning in result["warnings"]]
    return result


@contextlib.contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except _core.InputError as error:
        raise ValueError(in_python_terms(str(error))) from None
