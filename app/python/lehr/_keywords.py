"""Each row of the core's table of settings, as a keyword. The build writes this module's stub from the same table."""

import difflib
import inspect
import json
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import lehr._core as _core
import numpy as np

from lehr._messages import in_python_terms

_SETTINGS = {setting["name"].replace("-", "_"): setting for setting in json.loads(_core.settings())}
_OTHERS = {
    "callback": "A function that gets a `Progress` about ten times a second. If it returns True, training stops.",
    "progress": "Whether to show a progress bar. Default: only in a terminal or a notebook.",
}
KEYWORDS = list(_SETTINGS)


def _texts_of_value(setting: dict[str, str], value: Any) -> list[str]:
    if isinstance(value, bool | np.bool_):
        words = ("on", "auto") if value else ("off", "none")
        return [next((word for word in words if word in setting["values"].split("|")), words[0])]
    if isinstance(value, Mapping):
        return [f"{key}={entry}" for key, entry in value.items()]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [str(value)]
    texts = [str(entry) for entry in value]
    if setting["kind"] != "list":
        return [",".join(texts) or "none"]
    return texts or (["none"] if "none" in setting["values"].split("|") else [])


def texts_of(settings: Mapping[str, Any]) -> dict[str, list[str]]:
    """As the core takes them. None leaves a setting to Lehr."""
    for name in settings.keys() - _SETTINGS.keys():
        guesses = difflib.get_close_matches(name, KEYWORDS, 1)
        raise TypeError(f"There is no setting {name!r}." + "".join(f" Did you mean {guess!r}?" for guess in guesses))
    given = {name: value for name, value in settings.items() if value is not None}
    return {_SETTINGS[name]["name"]: _texts_of_value(_SETTINGS[name], value) for name, value in given.items()}


def _value_of(kind: str, texts: list[str]) -> Any:
    if kind == "list" or not texts:
        return texts or None
    if kind == "widths":
        return [] if texts[0] == "none" else [int(width) for width in texts[0].split(",")]
    if kind in ("int", "float") and texts[0][-1].isdigit():
        return int(texts[0]) if kind == "int" else float(texts[0])
    return texts[0] == "on" if kind == "bool" else texts[0]


def values_of(texts: Mapping[str, list[str]]) -> dict[str, Any]:
    """The reverse of `texts_of`."""
    named = {name: setting for name, setting in _SETTINGS.items() if setting["name"] in texts}
    return {name: _value_of(setting["kind"], texts[setting["name"]]) for name, setting in named.items()}


def describe_keywords() -> str:
    """The section "Parameters" of a docstring."""
    entries = [(f"{name} : {setting['values'] or 'bool'}", setting["help"]) for name, setting in _SETTINGS.items()]
    text = "\n\n    Parameters\n    ----------\n"
    for heading, sentences in [*entries, *_OTHERS.items()]:
        text += f"    {heading}\n{textwrap.indent(textwrap.fill(in_python_terms(sentences), 100), 8 * ' ')}\n"
    return text


class Keywords:
    """Keeps each keyword as an attribute, as scikit-learn asks."""

    def __init__(self, **settings: Any) -> None:
        texts_of({name: None for name in settings if name not in _OTHERS})
        for name in (*KEYWORDS, *_OTHERS):
            setattr(self, name, settings.get(name))

    __init__.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)]
        + [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in (*KEYWORDS, *_OTHERS)]
    )
