"""From pieces of print to their joins, and to how far slipped strips are to be moved."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.control import Run
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.costs.odds import Joins
from tilewright.jigsaw.poses import pieces_of
from tilewright.jigsaw.seams.pages import slips
from tilewright.jigsaw.seams.pages.evidence import Strokes, page_joins, stroke_evidence
from tilewright.jigsaw.seams.pages.ink import inked, read_ink


@dataclass(frozen=True)
class Page:
    """The `ink` and the `strokes` are those of the `marked` pieces, reduced `scale` times."""

    count: int
    marked: Int64s
    ink: Float32s
    scale: int
    strokes: Strokes | None

    @classmethod
    def read(cls, pixels: Pixels, run: Run) -> Self | None:
        """Return None if the run is interrupted."""
        run.report("comparing edges", 0.0)
        ink, scale = read_ink(pixels)
        marked = np.flatnonzero(inked(ink))
        strokes = stroke_evidence(ink[marked], run) if len(marked) > 1 else None
        return None if run.interrupted else cls(len(pixels), marked, ink[marked], scale, strokes)

    def joins(self) -> Joins:
        tables = np.zeros((2, self.count, self.count), np.float32)
        if self.strokes:
            for table, own in zip(tables, page_joins(self.ink, self.strokes), strict=True):
                table[np.ix_(self.marked, self.marked)] = own
        return Joins(*tables)

    def drops(self, table: Int64s, turns: int, faces: int) -> tuple[int, ...] | None:
        """Return how much lower to draw each strip of a row of them, unless they are in line."""
        if self.strokes is None or self.strokes.slips is None or len(table) > 1:
            return None
        poses = table[table >= 0]
        rows = (poses >> 2) * turns + (poses & 3) * turns // 4
        poses, rows = (each[np.isin(rows, self.marked)] for each in (poses, rows))
        order = np.searchsorted(self.marked, rows)
        found = slips.drops(self.ink, order, self.strokes.slips) if len(order) > 1 else None
        if found is None:
            return None
        lower = np.zeros(self.count // (turns * faces), int)
        lower[pieces_of(poses, faces)] = np.rint(self.scale * found[order])
        return tuple(lower.tolist())
