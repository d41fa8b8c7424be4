"""Usage: write_stub.py PACKAGE_FOLDER

Writes _keywords.pyi, from which an editor or a type checker learns the keywords that the table of settings gives.
"""

import importlib
import json
import sys
from pathlib import Path

TYPES = {
    "bool": "bool",
    "int": "int | str",
    "float": "float | str",
    "widths": "int | str | Sequence[int]",
    "list": "bool | int | str | Sequence[int | str] | Mapping[Any, Any]",
    "str": "int | str",
}

STUB = """from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lehr._watching import Progress

KEYWORDS: list[str]

def texts_of(settings: Mapping[str, Any]) -> dict[str, list[str]]: ...
def values_of(texts: Mapping[str, list[str]]) -> dict[str, Any]: ...
def describe_keywords() -> str: ...

class Keywords:
{attributes}
    def __init__(
        self,
        *,
{parameters}
    ) -> None: ...
"""


def main(package: str) -> None:
    sys.path.insert(0, package)  # The package itself needs NumPy, which a build does not have.
    settings = json.loads(importlib.import_module("_core").settings())
    keywords = [f"{setting['name'].replace('-', '_')}: {TYPES[setting['kind']]} | None" for setting in settings]
    keywords += ["callback: Callable[[Progress], object] | None", "progress: bool | None"]
    attributes = "\n".join(f"    {keyword}" for keyword in keywords)
    parameters = "\n".join(f"        {keyword} = None," for keyword in keywords)
    Path(package, "_keywords.pyi").write_text(STUB.format(attributes=attributes, parameters=parameters))


if __name__ == "__main__":
    main(*sys.argv[1:])
