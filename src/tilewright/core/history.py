"""A run's *history*, which is a record for each of its steps, and the figure that shows it.

A step's fields are known by their names, so one drawing serves every method. Matplotlib is the
extra `plot`, and is imported where it is used.
"""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tilewright.core.errors import InputError, OutputError
from tilewright.core.files import StrPath, atomic_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp")
_MOST_MARKED_STEPS = 40


class Bound(NamedTuple):
    """A step of an exact search: the positions that it expanded to try this length of solution."""

    bound: int
    expanded: int


class Step(NamedTuple):
    """A step of annealing: the moves so far, and the share of this step's that were kept."""

    moves: int
    temperature: float
    energy: float
    best_energy: float
    acceptance: float


class _Panel(NamedTuple):
    label: str
    fields: tuple[str, ...]
    scale: str = "linear"


_ACROSS = {
    "moves": "moves tried",
    "generation": "generation",
    "bound": "length of solution tried",
    "nodes": "beam nodes",
}
_PANELS = (
    _Panel("energy", ("energy", "best_energy")),
    _Panel("temperature", ("temperature",), "log"),
    _Panel("share of moves accepted", ("acceptance",)),
    _Panel("fitness", ("best_fitness", "mean_fitness")),
    _Panel("diversity", ("diversity",)),
    _Panel("shortest solution so far", ("length",)),
    _Panel("positions expanded", ("expanded",), "log"),
)


class Plotted:
    """A result that can draw its `history`."""

    history: Sequence[Any]

    def plot(self) -> "Figure":
        """The run's history as a Matplotlib figure, with a panel for each thing measured."""
        _need_matplotlib()
        from matplotlib.figure import Figure

        panels = [panel for panel in _PANELS if _columns(self.history, panel)]
        figure = Figure(figsize=(7, 1.4 + 1.6 * max(len(panels), 1)), layout="constrained")
        if not panels:
            figure.text(0.5, 0.5, "This run needed no search.", horizontalalignment="center")
            return figure
        across = next(name for name in _ACROSS if hasattr(self.history[0], name))
        places = [getattr(step, across) for step in self.history]
        marker = "." if len(places) <= _MOST_MARKED_STEPS else ""
        for axes, panel in zip(
            figure.subplots(len(panels), sharex=True, squeeze=False).flat, panels, strict=True
        ):
            for name, values in _columns(self.history, panel).items():
                axes.plot(places, values, marker=marker, linewidth=1, label=name.replace("_", " "))
            axes.set(ylabel=panel.label, yscale=panel.scale)
            axes.grid(alpha=0.3)
            if len(panel.fields) > 1:
                axes.legend()
        axes.set_xlabel(_ACROSS[across])
        axes.locator_params("x", integer=True)
        return figure

    def save_plot(self, path: StrPath) -> None:
        """Write `plot` as a PNG, SVG, PDF, JPEG or WebP file."""
        format, figure = plot_format(path), self.plot()
        with atomic_file(path) as file:
            figure.savefig(file, format=format)


def plot_format(path: StrPath) -> str:
    """The format that a file name asks for. Call it before long work, to fail early."""
    _need_matplotlib()
    if (format := Path(path).suffix.lower().removeprefix(".")) not in _FORMATS:
        raise OutputError(
            "plot_suffix",
            "cannot write {path}: end a plot's name with .png, .svg, .pdf, .jpg or .webp",
            path=str(path),
        )
    return format


def bounds(expanded: Mapping[int, int]) -> tuple[Bound, ...]:
    """The history of an exact search, from the positions that it expanded at each bound."""
    return tuple(Bound(bound, count) for bound, count in sorted(expanded.items()) if count)


def _columns(history: Sequence[Any], panel: _Panel) -> dict[str, list[float | None]]:
    """The values of those of a panel's fields that have any."""
    columns = {name: [getattr(step, name, None) for step in history] for name in panel.fields}
    return {name: values for name, values in columns.items() if values.count(None) < len(values)}


def _need_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError("needs_plot_extra", "a plot needs Matplotlib: install tilewright[plot]")
