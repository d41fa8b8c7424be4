"""Results as Markdown tables and as a plot."""

import dataclasses
import math
import pathlib

from curves import Curve

COLOURS = {
    "Lehr": "#0072b2",
    "JAX, Adam": "#e69f00",
    "JAX, Levenberg-Marquardt": "#8c564b",
    "PyTorch": "#cc79a7",
    "FANN": "#009e73",
    "scikit-learn": "#d55e00",
}


@dataclasses.dataclass
class Section:
    title: str
    rows: dict[str, dict[str, float]] = dataclasses.field(default_factory=dict)
    curves: dict[str, dict[str, Curve]] = dataclasses.field(default_factory=dict)  # By problem, then by contestant.

    def put(self, row: str, column: str, value: float) -> None:
        self.rows.setdefault(row, {})[column] = value

    def markdown(self) -> str:
        def cell(value: float | None) -> str:
            return (
                ""
                if value is None
                else "∞"
                if math.isinf(value)
                else f"{value:.0f}"
                if value >= 100
                else f"{value:.3g}"
            )

        columns = list(dict.fromkeys(column for row in self.rows.values() for column in row))
        groups = [name.split(":")[0] for name in self.rows]
        names = sorted(self.rows, key=lambda name: groups.index(name.split(":")[0]))
        lines = [["", *columns], ["---"] * (len(columns) + 1)]
        lines += [[name, *(cell(self.rows[name].get(column)) for column in columns)] for name in names]
        return f"**{self.title}**\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def plot(sections: list[Section], path: pathlib.Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 3.2 * len(sections)), layout="constrained")
    for part, section in zip(figure.subfigures(len(sections), squeeze=False).flat, sections):
        part.suptitle(section.title)
        for axes, (problem, curves) in zip(
            part.subplots(1, len(section.curves), squeeze=False).flat, section.curves.items()
        ):
            for name, curve in curves.items():
                axes.loglog(*zip(*curve), label=name, color=COLOURS[name])
            axes.set(title=problem, xlabel="seconds", ylabel="SSE", xlim=(5e-4, None))
            axes.set_ylim(top=min(axes.get_ylim()[1], 1e3))
            axes.grid(alpha=0.25)
        axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    figure.savefig(path, dpi=90)
