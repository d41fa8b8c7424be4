"""Usage: consumers.py CONSUMER NAME...

Runs each export NAME.* of the current folder on the rows of NAME.in, and writes the outputs to NAME.out.
"""

import csv
import html
import json
import math
import re
import runpy
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Rows = list[list[float]]

# The functions of the activation language that a formula or a JSON export may call.
FUNCTIONS: dict[str, Any] = vars(math) | {
    "sign": lambda x: (x > 0) - (x < 0),
    "sigmoid": lambda x: 0.5 + 0.5 * math.tanh(x / 2),
    "softplus": lambda x: max(x, 0) + math.log1p(math.exp(-abs(x))),
    "where": lambda test, a, b: a if test else b,
}


def read(path: str) -> str:
    return Path(path).read_text(encoding="utf-8")


def run_python(name: str, rows: Rows) -> Rows:
    module = runpy.run_path(f"{name}.py")
    outputs = [module[name](row) for row in rows]
    assert all(type(row) is list for row in outputs)
    assert "numpy" not in sys.modules
    return outputs


def run_numpy(name: str, rows: Rows) -> Rows:
    import numpy

    return runpy.run_path(f"{name}.py")[name](numpy.array(rows)).tolist()


def run_pandas(name: str, rows: Rows) -> Rows:
    """The columns come in reverse, after one that the model does not know."""
    import pandas

    module = runpy.run_path(f"{name}.py")
    frame = pandas.DataFrame(rows, columns=module["INPUT_NAMES"])
    for column, levels in module["INPUT_LEVELS"].items():
        frame[column] = frame[column].map(dict(enumerate([*levels, "never seen"])))
    if "when" in frame:
        frame["when"] = pandas.to_datetime(frame["when"], unit="s")
    return module[name](frame.assign(unused="text").iloc[:, ::-1]).tolist()


def run_onnx(name: str, rows: Rows) -> Rows:
    import numpy
    import onnx
    import onnxruntime

    model = onnx.load(f"{name}.onnx")
    onnx.checker.check_model(model, full_check=True)
    assert all(node.domain == "" for node in model.graph.node)
    metadata = {entry.key: json.loads(entry.value) for entry in model.metadata_props}
    layout = json.loads(read(f"{name}.json"))
    assert metadata["input_names"] == [column["name"] for column in layout["inputs"]]
    assert metadata["class_names"] == layout["targets"][0].get("levels", [])
    session = onnxruntime.InferenceSession(f"{name}.onnx")
    batch = numpy.array(rows, dtype=numpy.float32)
    return [row for part in (batch[:1], batch[1:]) for row in session.run(None, {"inputs": part})[0].tolist()]


def run_formula(name: str, rows: Rows) -> Rows:
    equations = compile("\n".join(line for line in read(f"{name}.txt").split("\n") if line[:1] != "="), name, "exec")
    outputs = []
    for row in rows:
        names = FUNCTIONS | {f"x{index}": value for index, value in enumerate(row)}
        exec(equations, names)
        outputs.append([value for key, value in names.items() if re.fullmatch(r"y\d+", key)])
    return outputs


def run_json(name: str, rows: Rows) -> Rows:
    """Follows the layout as docs/exports.md describes it."""
    model = json.loads(read(f"{name}.json"))
    groups = model.get("groups", [model])

    def encode(column: dict[str, Any], x: float) -> list[float]:
        if column.get("embedded"):
            return [x + 1 if x in range(len(column["levels"])) else 0]
        if "levels" in column:
            return [x == level for level in range(len(column["levels"]))]
        if "neurons" in column:
            return [eval(text, FUNCTIONS | {"x": x}) for text in column["neurons"]]
        if model["clamp"]:
            x = min(max(x, column["min"]), column["max"])
        return [((math.log(x) if column["log"] else x) - column["offset"]) / column["scale"]]

    def decode(column: dict[str, Any], neurons: list[float]) -> float:
        """Takes its neurons from the front of the list."""
        if "value" in column:
            names = "uv"[: len(column["neurons"])]
            return eval(column["value"], FUNCTIONS | {name: neurons.pop(0) for name in names})
        y = neurons.pop(0) * column["scale"] + column["offset"]
        return math.exp(y) if column["log"] else y

    def stage(group: dict[str, Any], first: dict[str, Any], inputs: list[float]) -> list[float]:
        values = [inputs[index] for index in group.get("direct_inputs", range(len(inputs)))]
        for curve, heights in zip(group.get("curves", []), first.get("curve_heights", [])):
            gaps = enumerate(zip(curve["knots"], curve["knots"][1:]))
            ramps = [(high, low) if index < curve["origin"] else (low, high) for index, (low, high) in gaps]
            x = inputs[curve["input"]]
            values.append(sum(h * min(max((x - a) / (b - a), 0), 1) for h, (a, b) in zip(heights, ramps)))
        for embedding, numbers in zip(group.get("embeddings", []), first.get("embeddings", [])):
            width = embedding["width"]
            values += ([0] * width + numbers)[int(inputs[embedding["input"]]) * width :][:width]
        return values

    def run(group: dict[str, Any], network: list[dict[str, Any]], inputs: list[float]) -> list[float]:
        values = stage(group, network[0], inputs)
        for layer, shape in zip(network, group["layers"]):
            activation = eval("lambda x: " + shape["activation"], dict(FUNCTIONS))
            values = [factor * x for factor, x in zip(layer.get("input_scales", [1] * len(values)), values)]
            sums = [layer["scale"] * sum(w * x for w, x in zip(unit, values)) for unit in layer["weights"]]
            values = [activation(total + bias) for total, bias in zip(sums, layer["biases"])]
        return [math.exp(y) / sum(map(math.exp, values)) for y in values] if model["softmax"] else values

    def predict(row: list[float]) -> list[float]:
        encoded = [neuron for column, x in zip(model["inputs"], row) for neuron in encode(column, x)]
        values = FUNCTIONS | {f"x{index}": x for index, x in enumerate(row)}
        encoded += [eval(text, values) for text in model.get("derived_neurons", [])]
        names = FUNCTIONS | {f"u{index}": neuron for index, neuron in enumerate(encoded)}
        encoded += [eval(text, names) for text in model.get("bound_neurons", [])]
        outputs = [run(group, network, encoded) for group in groups for network in group["networks"]]
        mean = [sum(ys) / len(ys) for ys in zip(*outputs)]
        mean += [float(mean[1] >= model["threshold"])] if "threshold" in model else []
        return mean if model["task"] == "classification" else [decode(target, mean) for target in model["targets"]]

    return [predict(row) for row in rows]


def run_mesa(name: str, rows: Rows) -> Rows:
    import moderngl
    import numpy

    inputs, outputs = len(rows[0]), output_count(name)
    settings: dict[str, Any] = {"backend": "egl", "require": 430}
    context = moderngl.create_standalone_context(**settings)
    shader = context.compute_shader(f"""#version 430
        {read(f"{name}.glsl")}
        layout(local_size_x = 1) in;
        layout(std430, binding = 0) buffer Inputs {{ float rows[][{inputs}]; }};
        layout(std430, binding = 1) buffer Outputs {{ float results[][{outputs}]; }};
        void main() {{ {name}(rows[gl_GlobalInvocationID.x], results[gl_GlobalInvocationID.x]); }}""")
    context.buffer(numpy.array(rows, dtype=numpy.float32)).bind_to_storage_buffer(0)
    results = context.buffer(reserve=4 * len(rows) * outputs)
    results.bind_to_storage_buffer(1)
    shader.run(len(rows))
    context.finish()
    return numpy.frombuffer(results.read(), dtype=numpy.float32).reshape(-1, outputs).tolist()


def output_count(name: str) -> int:
    model = json.loads(read(f"{name}.json"))
    return sum(len(target.get("levels", [0])) for target in model["targets"]) + ("threshold" in model)


def sheet_formulas(name: str, inputs: int) -> list[str]:
    """The single cells of a formula export if there is one, and otherwise the last row of the sheet."""
    if Path(f"{name}.txt").exists():
        return [line for line in read(f"{name}.txt").split("\n") if line.startswith("=")]
    with open(f"{name}.csv", encoding="utf-8", newline="") as file:
        assert file.read(1) == "\ufeff"
        *text, last = csv.reader(file)
    assert not any(re.match(r"\s*[=@]", cell) for row in text for cell in row)
    return last[inputs:]


def cell_value(cell: str) -> float:
    return math.nan if cell.startswith(("#", "Err:")) else float(cell)


def run_spreadsheet(command: str, tables: dict[str, Rows]) -> dict[str, Rows]:
    """Fills every export's formulas down its own part of one sheet."""
    sheet: list[list[Any]] = []
    for name, rows in tables.items():
        formulas = sheet_formulas(name, len(rows[0]))
        names = [column["name"] for column in json.loads(read(f"{name}.json"))["inputs"]]
        for row in rows:
            typed = [x / 86400 + 25569 if column == "when" else x for column, x in zip(names, row)]
            cells = ["" if math.isnan(x) else x for x in typed]
            sheet.append(cells + [re.sub(r"\b([A-Z]+)\d+\b", rf"\g<1>{len(sheet) + 1}", cell) for cell in formulas])
    with open("sheet.csv", "w", newline="") as file:
        csv.writer(file).writerows(sheet)
    Path("values").mkdir()
    subprocess.run(command.split(), check=True)
    values = csv.reader(read("values/sheet.csv").splitlines())
    return {
        name: [[cell_value(cell) for cell in next(values)[len(row) :][: output_count(name)]] for row in rows]
        for name, rows in tables.items()
    }


def run_octave(tables: dict[str, Rows]) -> dict[str, Rows]:
    """All rows at once, and the first alone."""
    calls = [
        f"x = dlmread('{name}.in'); dlmwrite('{name}.got', [{name}(x(1, :)); {name}(x)(2:end, :)], 'precision', 17);"
        for name in tables
    ]
    strict = "warning('error', 'Octave:language-extension');"  # So the function is MATLAB's language too.
    parsed = [f"nargin('{name}');" for name in tables]
    Path("driver.m").write_text("\n".join([strict, *parsed, "warning('off', 'all');", "eval(fileread('calls.txt'));"]))
    Path("calls.txt").write_text("\n".join(calls))
    subprocess.run(["octave-cli", "--norc", "--quiet", "--no-history", "driver.m"], check=True)
    return {name: [list(map(float, line.split(","))) for line in read(f"{name}.got").splitlines()] for name in tables}


def run_browser(tables: dict[str, Rows]) -> dict[str, Rows]:
    """Each page runs in a frame, where page_driver.js works its controls."""
    driver = read(str(Path(__file__).with_name("page_driver.js")))
    frames = ""
    for name, rows in tables.items():
        page = read(f"{name}.html")
        assert not re.search(r"https?:|\b(src|href)=|url\(", page)
        names = [column["name"] for column in json.loads(read(f"{name}.json"))["inputs"]]
        call = json.dumps([name, names, rows]).replace("<", "\\u003c")
        frames += f'<iframe srcdoc="{html.escape(f"{page}<script>{driver}drive(...{call})</script>")}"></iframe>'
    Path("frames.html").write_text(f'<meta charset="utf-8"><pre></pre>{frames}', encoding="utf-8")
    command = "chromium --headless --no-sandbox --disable-gpu --disable-background-networking --user-data-dir=profile"
    dom = subprocess.run([*command.split(), "--dump-dom", "frames.html"], check=True, capture_output=True).stdout
    results = dict(json.loads(line) for line in html.unescape(dom.decode().split("pre>")[1][:-2]).splitlines())
    faults = {name: results.get(name) for name in tables if not isinstance(results.get(name), list)}
    assert not faults, faults
    return {name: [[float(y) for y in row] for row in rows] for name, rows in results.items()}


def type_into_workbook(name: str, row: list[float], copy: str) -> int:
    """Gives the number of outputs."""
    import openpyxl

    book = openpyxl.load_workbook(f"{name}.xlsx")
    sheet = book["Model"]
    inputs = json.loads(read(f"{name}.json"))["inputs"]
    first = next(cell.row for cell in sheet["A"] if cell.value == "Input") + 1
    assert all(cell.data_type != "f" for cell in sheet["A"]) and "Weights" in book
    assert len(sheet.data_validations.dataValidation) == sum("levels" in column for column in inputs)
    lists = iter(list(book["Categories"].iter_cols(values_only=True))[::2] if "Categories" in book else [])
    for line, (column, x) in enumerate(zip(inputs, row), first):
        labels = dict(enumerate(next(lists)[1:][: len(column["levels"])])) if "levels" in column else {}
        cell = sheet.cell(line, 2)
        number = x / 86400 + 25569 if column["name"] == "when" else x
        cell.value = None if math.isnan(x) else labels.get(x, "never seen") if labels else number  # type: ignore
        cell.data_type = "s" if isinstance(cell.value, str) else "n"
    book.save(copy)
    return first - (8 if sheet["A4"].value == "Class" else 7)


def run_workbooks(program: str, tables: dict[str, Rows]) -> dict[str, Rows]:
    import openpyxl

    counts = {
        f"{name}-{index}": type_into_workbook(name, row, f"{name}-{index}.xlsx")
        for name, rows in tables.items()
        for index, row in enumerate(rows)
    }
    for name in tables:  # As it was written, but without the values that it stores.
        openpyxl.load_workbook(f"{name}.xlsx").save(f"{name}-start.xlsx")
        counts[f"{name}-start"] = counts[f"{name}-0"]
    if program == "libreoffice":
        subprocess.run(["soffice", "--headless", "--convert-to", "csv", *(f"{x}.xlsx" for x in counts)], check=True)
    for copy in counts if program == "gnumeric" else []:
        subprocess.run(["ssconvert", "--recalc", f"{copy}.xlsx", f"{copy}.csv"], check=True, capture_output=True)

    def outputs(copy: str) -> list[float]:
        with open(f"{copy}.csv", encoding="utf-8", errors="replace", newline="") as file:
            return [cell_value(line[1]) for line in list(csv.reader(file))[4:][: counts[copy]]]

    for name in tables:
        stored = openpyxl.load_workbook(f"{name}.xlsx", data_only=True)["Model"]
        for line, computed in enumerate(outputs(f"{name}-start"), 5):
            shown = cell_value(str(stored.cell(line, 2).value))
            assert math.isclose(shown, computed, rel_tol=1e-3, abs_tol=1e-5) or math.isnan(computed), (name, shown)
    return {name: [outputs(f"{name}-{index}") for index in range(len(rows))] for name, rows in tables.items()}


CONSUMERS: dict[str, Callable[[str, Rows], Rows]] = {
    "python": run_python,
    "numpy": run_numpy,
    "pandas": run_pandas,
    "onnx": run_onnx,
    "formula": run_formula,
    "json": run_json,
    "mesa": run_mesa,
}
SPREADSHEETS = {
    "gnumeric": "ssconvert --recalc sheet.csv values/sheet.csv",
    "libreoffice": "soffice --headless --convert-to csv --outdir values sheet.csv",
}


def main(consumer: str, *names: str) -> None:
    tables = {name: [list(map(float, line.split())) for line in read(f"{name}.in").splitlines()] for name in names}
    if consumer in SPREADSHEETS:
        results = run_spreadsheet(SPREADSHEETS[consumer], tables)
    elif consumer.endswith("-workbook"):
        results = run_workbooks(consumer.removesuffix("-workbook"), tables)
    elif consumer in ("octave", "browser"):
        results = (run_octave if consumer == "octave" else run_browser)(tables)
    else:
        results = {name: CONSUMERS[consumer](name, rows) for name, rows in tables.items()}
    for name, rows in results.items():
        Path(f"{name}.out").write_text("\n".join(" ".join(str(float(y)) for y in row) for row in rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
