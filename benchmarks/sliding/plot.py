"""A plot of one run of the fast search, beside the line-by-line solution."""

from pathlib import Path

from tilewright.sliding import shuffle, solve
from tilewright.sliding.fast.line_by_line import solve_by_lines
from tilewright.sliding.position import Position

PLOT = Path(__file__).parents[2] / "docs" / "images" / "sliding-run.png"


def plot(_):
    from matplotlib.figure import Figure

    board = shuffle(20, 20, seed=0)
    by_lines = Position.of(board).path(solve_by_lines(Position.of(board)))
    figure = Figure(figsize=(7, 3.2), dpi=100, layout="constrained")
    axes = figure.subplots()
    for name, path, colour in [
        ("line by line", by_lines, "#8a8f9c"),
        ("fast", solve(board, method="fast").path, "#2563c9"),
    ]:
        moves = [*range(0, len(path), 200), len(path)]
        bounds = [Position.of(board.apply(path[:done])).lower_bound() for done in moves]
        axes.plot(moves, bounds, color=colour, linewidth=2, label=f"{name}: {len(path):,} moves")
    axes.set(xlabel="moves made", ylabel="lower bound on the moves left", xlim=0, ylim=0)
    axes.set_title("Two solutions of one uniform 20x20 board", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(PLOT)
    return f"![Two solutions of one 20x20 board](../images/{PLOT.name})"
