"""Figures by Matplotlib, so that a network does not learn only the charts that we draw."""

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

_STYLES = 6 * ["default"] + ["ggplot", "bmh", "dark_background", "classic", "fivethirtyeight"]
_STYLES += ["seaborn-v0_8", "seaborn-v0_8-whitegrid", "grayscale"]


def plot(_, rng, size):
    """A figure of one chart or a few."""
    with matplotlib.style.context(str(rng.choice(_STYLES))):
        dots = rng.uniform(70, 130)
        figure = Figure(np.divide(size, dots), dots)
        shape = [(1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2)][rng.integers(6)]
        for axes in np.ravel(figure.subplots(*shape)):
            _draw(axes, rng)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3]


def _draw(axes, rng):
    def words(count):
        letters = list("etaoinshrdlucmfwyp")
        return " ".join("".join(rng.choice(letters, rng.integers(3, 9))) for _ in range(count))

    kind = rng.choice(["lines", "lines", "waves", "bars", "bars", "dots", "counts", "pie", "map"])
    count, series = int(rng.integers(4, 14)), int(rng.integers(1, 5))
    xs = np.linspace(0, rng.uniform(1, 100), rng.choice([12, 50, 200]))
    for number in range(1 if kind in ("pie", "map") else series):
        match kind:
            case "lines":
                ys = rng.normal(size=len(xs)).cumsum()
                axes.plot(xs, ys, marker=rng.choice(["", "", "", "o"]), label=words(1))
            case "waves":
                ys = np.sin(xs / xs[-1] * rng.uniform(3, 25) + number) * rng.uniform(0.4, 1)
                (axes.fill_between if rng.random() < 0.25 else axes.plot)(xs, ys, label=words(1))
            case "bars":
                places, bars = np.arange(count) + 0.8 * number / series, (axes.bar, axes.barh)
                bars[count % 4 == 0](places, rng.random(count), 0.8 / series, label=words(1))
            case "dots":
                axes.scatter(*rng.normal(rng.normal(size=2), 1, (15 * count, 2)).T, label=words(1))
            case "counts":
                axes.hist(rng.normal(number, 1, 500), 3 * count, alpha=0.7, label=words(1))
            case "pie":
                axes.pie(rng.random(count // 2), labels=words(count // 2).split())
            case "map":
                axes.imshow(rng.normal(size=(count, 2 * count)).cumsum(axis=1), aspect="auto")
    axes.grid(rng.random() < 0.5)
    if kind not in ("pie", "map") and rng.random() < 0.6:
        axes.legend(loc=int(rng.integers(1, 5)))
    for label in (axes.set_title, axes.set_xlabel, axes.set_ylabel):
        label(words(rng.integers(4)).capitalize())
