"""Pieces as they lay on a table, and the photographs that show them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s, Points
from tilewright.core.pictures import PictureSource
from tilewright.jigsaw.outlines.sides import Sides
from tilewright.vision import curves
from tilewright.vision.outlines import Thing


class Photograph(NamedTuple):
    """Its pixels are not kept. `unread` outlines what may be pieces that touch, or are cut off."""

    name: str | None
    source: PictureSource
    size: tuple[int, int]
    unread: tuple[Points, ...]


@dataclass(frozen=True, eq=False)
class Table:
    """For each piece: its `thing`, the photograph that it is `shot_in`, and its four sides there.

    `sides` has them again as they truly are, four rows to a piece. Strips of paper have none.
    """

    photographs: tuple[Photograph, ...]
    things: tuple[Thing, ...]
    shot_in: Int64s
    points: Points
    sides: Sides | None = None

    def subset(self, numbers: Int64s) -> "Table":
        edges = (4 * numbers[:, np.newaxis] + np.arange(4)).ravel()
        return replace(
            self,
            things=tuple(self.things[number] for number in numbers),
            shot_in=self.shot_in[numbers],
            points=self.points[numbers],
            sides=self.sides and Sides(*(each[edges] for each in self.sides)),
        )

    @property
    def middles(self) -> Points:
        return np.array([curves.centre(each.outline) for each in self.things])

    @property
    def angles(self) -> Points:
        """For each piece, the direction in which its top side runs in its photograph."""
        corners = self.points[:, :, 0]
        directions = (np.roll(corners, -1, axis=1) - corners) @ [1, -1j, -1, 1j]
        return np.asarray(directions / abs(directions))
