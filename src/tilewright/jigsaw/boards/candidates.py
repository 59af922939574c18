"""Cut a picture along each proposed lattice, and lay its cells out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tilewright.core.arrays import Float32s, Float64s, Int64s, UInt8s
from tilewright.core.pictures import to_image
from tilewright.jigsaw.costs.odds import Joins
from tilewright.jigsaw.grid import Grid
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.seams.tiles import JOIN_RANGE, NETWORK, features, join_tiles
from tilewright.jigsaw.search.beam import Likelihoods, best_layout, best_score
from tilewright.vision.boxes import Box, shared_area
from tilewright.vision.cells import Cells
from tilewright.vision.lattices import LEAST_PITCH, Lattice, Spacing, propose
from tilewright.vision.levels import reduced
from tilewright.vision.lines import Lines

MOST_TILES = 100
_WORKING_SIDE = 1500
_BOX_SLACK = 0.05
_ALWAYS_TRIED, _FAINTEST_LINE = 3, 0.12
_QUICK_BEAM = 120
_DEPTHS = (0, 0.01, 0.025, 0.05)
_SKETCH = 12
_PLAIN = 2  # In levels.
_CONTINUED, _MOST_GROWN = 0.7, 4


@dataclass(frozen=True, eq=False)
class Candidate:
    """`support` is that of each cell's left, right, top and bottom, as (4, rows, cols).

    `overrun` is that of the inner lines beyond the board, where a part of a board has some.
    """

    pixels: UInt8s
    cells: Cells
    support: Float32s
    overrun: float = 0
    is_grown: bool = False

    @cached_property
    def faces(self) -> UInt8s:
        return self.cells.faces(self.pixels)

    @cached_property
    def sketches(self) -> Float32s:
        return sketch(self.faces)

    @cached_property
    def joins(self) -> Joins:
        # Scaling and JPEG blur a gutter into the pixel next to it.
        return self.join(self.faces, 1)

    def join(self, faces: UInt8s, depth: int) -> Joins:
        """Return the joins of these tiles in any poses, less so many pixels round each."""
        height, width = faces.shape[1:3]
        inside = faces[:, depth : height - depth, depth : width - depth]
        return join_tiles(inside, self.cells.trimmed(depth))

    def pieces(self, sheet: Sheet) -> Pieces:
        across, down = self.cells.across, self.cells.down
        gutter = max(int(np.diff(across.starts).min()) - across.length, 0)
        lefts, tops = (tuple(spans.starts.tolist()) for spans in (across, down))
        grid = Grid((across.length, down.length), lefts, tops, gutter)
        faces = self.cells.faces(sheet.picture)
        return Pieces.of(
            list(faces),
            grid.piece,
            rows=grid.rows,
            cols=grid.cols,
            grid=grid,
            profile=sheet.profile,
        )

    @cached_property
    def _joins_by_depth(self) -> dict[int, Joins]:
        """A soft shadow has no line to trim to, so deeper trims are tried too."""
        side = min(self.faces.shape[1:3])
        depths = sorted({round(share * side) for share in _DEPTHS} | {1})
        return {
            depth: self.joins if depth == 1 else self.join(self.faces, depth) for depth in depths
        }

    @cached_property
    def clearest_depth(self) -> int:
        def score(depth: int) -> float:
            joins = Likelihoods.of_joins(self.cells.shape, self._joins_by_depth[depth])
            return best_score(joins, _QUICK_BEAM)

        return max(self._joins_by_depth, key=score)

    @property
    def clearest_joins(self) -> Joins:
        return self._joins_by_depth[self.clearest_depth]

    @property
    def count(self) -> int:
        return self.support.size // 4

    @cached_property
    def layout(self) -> Int64s:
        return best_layout(Likelihoods.of_joins(self.cells.shape, self.joins), _QUICK_BEAM)

    @property
    def weakest_line(self) -> float:
        return _weakest_line(self.support)

    @cached_property
    def continuations(self) -> list[float]:
        """How well the laid-out tiles join what lies beyond the left, right, top and bottom."""
        table = self.layout.reshape(self.cells.shape)
        across, down = self.cells.across.trimmed(1), self.cells.down.trimmed(1)
        turned = self.pixels.swapaxes(0, 1)
        return [
            *_continuations(self.pixels, Cells(across, down), table),
            *_continuations(turned, Cells(down, across), _transposed(table)),
        ]


def _transposed(table: Int64s) -> Int64s:
    """The same layout, for the transposed screen."""
    rows, cols = table.shape
    return np.asarray(table % cols * rows + table // cols).T


def _continuations(pixels: UInt8s, cells: Cells, table: Int64s) -> Iterator[float]:
    """For the left and the right. A plain surround continues nothing."""
    across, (rows, _) = cells.across, table.shape
    pitch = across.starts[1] - across.starts[0]
    for column, start in (0, across.starts[0] - pitch), (-1, across.starts[-1] + pitch):
        if not 0 <= start <= pixels.shape[1] - across.length:
            yield JOIN_RANGE[0]
            continue
        beside = across._replace(starts=np.array([start]), shown=across.length)
        beyond = Cells(beside, cells.down).faces(pixels)
        if beyond[:, ::4, ::4].std(axis=(0, 1, 2)).max() < _PLAIN:
            yield JOIN_RANGE[0]
            continue
        faces = np.vstack([beyond, cells.faces(pixels, table[:, column])])
        joins = NETWORK(features(faces, across.hidden_share))
        yield float(joins.diagonal(-rows if column else rows).clip(*JOIN_RANGE).mean())


def sketch(faces: UInt8s, side: int = _SKETCH) -> Float32s:
    """Faces reduced to a few pixels each way, as (tile, y, x, channel)."""
    stride = max(min(faces.shape[1:3]) // (4 * side), 1)
    return reduced(faces[:, ::stride, ::stride], side)


def _weakest_line(support: Float32s) -> float:
    """The least support of an inner line, or of the inner lines within one row or column."""
    left, right, top, bottom = support
    upright, level = (left[:, 1:] + right[:, :-1]) / 2, (top[1:] + bottom[:-1]) / 2
    return min(weakest_band(upright), weakest_band(level))


def weakest_band(values: Float32s | Float64s) -> float:
    return float(min(values.mean(axis=0).min(), values.mean(axis=1).min()))


def candidates(
    pixels: UInt8s, rows: int | None, cols: int | None, box: Box | None
) -> Iterator[Candidate]:
    """The lattices in a picture, or in about this box of it, those on the strongest lines first."""
    x, y, width, height = box or (0, 0, pixels.shape[1], pixels.shape[0])
    slack = round(_BOX_SLACK * max(width, height))
    left, top = max(x - slack, 0), max(y - slack, 0)
    view = pixels[top : y + height + slack, left : x + width + slack]
    scale = -(-max(view.shape) // _WORKING_SIDE)
    view = np.asarray(to_image(view).reduce(scale)) if scale > 1 else view
    lines = Lines.of(view), Lines.of(view.swapaxes(0, 1))
    lattices = propose(*lines, rows, cols)
    if box and rows and cols and min(width / cols, height / rows) >= LEAST_PITCH * scale:
        even = Lattice(
            Spacing(x - left, width / cols, width / cols, cols).moved(1 / scale, 0),
            Spacing(y - top, height / rows, height / rows, rows).moved(1 / scale, 0),
        )
        whole = 0.7 * even.box[2] * even.box[3]
        lattices = [*(each for each in lattices if shared_area(each.box, even.box) > whole), even]
    tried: list[Lattice] = []

    def cut(lattice: Lattice, is_grown: bool = False) -> Candidate:
        tried.append(lattice)
        placed = Lattice(lattice.across.moved(scale, left), lattice.down.moved(scale, top))
        cells, support = Cells.of(pixels, placed, 2 * scale + 1), lattice.side_support(*lines)
        return Candidate(pixels, cells, support, lattice.overrun(*lines), is_grown)

    def is_new(lattice: Lattice) -> bool:
        return not any(map(lattice.is_like, tried))

    may_grow, spare = [not cols, not cols, not rows, not rows], _MOST_GROWN
    for rank, lattice in enumerate(lattices):
        is_faint = _weakest_line(lattice.side_support(*lines)) < _FAINTEST_LINE
        if (rank >= _ALWAYS_TRIED and not box and is_faint) or not is_new(lattice):
            continue
        yield (board := cut(lattice))
        # Without gutters, the rows that a player has finished show no lines.
        while spare and board.count < MOST_TILES:
            joined = np.multiply(board.continuations, may_grow)
            larger = joined.max() > _CONTINUED and tried[-1].grown(int(joined.argmax()), *lines)
            if not (larger and is_new(larger)):
                break
            spare -= 1
            yield (board := cut(larger, is_grown=True))
