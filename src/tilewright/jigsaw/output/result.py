"""What a jigsaw solve gives back."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from tilewright.core.animations import write_animation
from tilewright.core.errors import InputError
from tilewright.core.files import StrPath, atomic_folder
from tilewright.core.history import Plotted, Step
from tilewright.core.messages import Advised, Explained, Message, advice_fields
from tilewright.core.pictures import (
    encode_picture,
    to_image,
    write_picture,
)
from tilewright.core.results import Status, result_header
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.output import drawing
from tilewright.jigsaw.places import Found
from tilewright.jigsaw.poses import Flags, Placing, Table

if TYPE_CHECKING:
    from tilewright.jigsaw.output.assembled import Assembly

Confidences = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, repr=False)
class Result(Explained, Advised, Plotted):
    """A layout, and how far to trust it.

    `layout` holds rows of input piece indexes, with -1 where a piece is missing, and `turns` the
    clockwise quarter turns given to those pieces. `confidence` estimates the share of seams that
    are right; `confidence_across` does so for the seam right of each cell, and `confidence_down`
    for the one below. A solve that was stopped before it had compared the edges or whose pieces do
    not join at all, has the status `gave_up`.

    `frame_confidence` is the chance that the picture has the right shape, and is not rolled round.
    With `mirror`, `mirrored` marks the pieces that were flipped left to right before their turns.
    With `pictures`, each picture is a result of its own, and this one repeats the largest.
    `history` has each temperature step of the annealing.
    """

    status: Status
    rows: int
    cols: int
    piece: tuple[int, int]
    layout: Table
    turns: Table
    energy: float
    confidence: float
    confidence_across: Confidences
    confidence_down: Confidences
    files: tuple[str, ...] | None
    advice: tuple[Message, ...]
    seconds: float = field(compare=False)
    seed: int
    reason: Message | None
    pieces: Pieces = field(compare=False)
    _states: tuple[Placing, ...] = field(compare=False)
    sure: bool = False
    box: tuple[int, int, int, int] | None = None
    mirrored: Flags | None = None
    left_out: tuple[int, ...] = ()
    pictures: tuple["Result", ...] = ()
    frame_confidence: float = 1.0
    history: tuple[Step, ...] = field(default=(), compare=False)
    _drops: tuple[int, ...] | None = None
    _turn: int = 0
    _records_history: bool = False

    def picture(self) -> Image.Image:
        """The picture, made of the input's own pixels."""
        return to_image(self._drawing().pixels, self.pieces.profile)

    def save(self, path: StrPath) -> None:
        write_picture(path, self._drawing().pixels, self.pieces.profile)

    def save_doubts(self, path: StrPath) -> None:
        """Write the picture with its doubtful seams marked."""
        seams = self.confidence_across, self.confidence_down
        write_picture(path, drawing.mark_seams(self._drawing(), *seams), self.pieces.profile)

    def save_animation(self, path: StrPath) -> None:
        write_animation(path, drawing.animation(self.pieces, self._states))

    @cached_property
    def found(self) -> tuple[Found, ...] | None:
        """For each piece on a table: where it lies, and how far it is turned into place."""
        if (table := self.pieces.table) is None:
            return None
        turns = table.angles.conj()
        for picture in self.pictures or [self]:
            layout = np.array(picture.layout)
            if assembly := picture._assembly:
                turns[assembly.numbers] = assembly.turns
            else:
                turns[layout[layout >= 0]] *= 1j ** np.array(picture.turns)[layout >= 0]
        files = [table.photographs[number].name for number in table.shot_in]
        return tuple(map(Found.at, files, table.middles, np.angle(turns, deg=True)))

    def save_guide(self, folder: StrPath) -> None:
        """Write a new folder of the photographs and the finished puzzle, with marks."""
        if self.pieces.table is None or self.found is None:
            raise InputError("guide_without_table", "`guide` is for photographs of loose pieces")
        from tilewright.jigsaw.output.guide import guide_pictures

        pictures = guide_pictures(
            self.pieces.table, self.found, self.layout, self._drawing(), self._assembly
        )
        with atomic_folder(folder) as draft:
            for name, image in pictures:
                write_picture(draft / name, image)

    def to_dict(self) -> dict[str, Any]:
        record = result_header("jigsaw", self.status, self.seconds, self.seed, self.reason)
        record |= self._picture_fields() | {"piece": list(self.piece), "sure": self.sure}
        if self.pictures:
            record["pictures"] = [picture._picture_fields() for picture in self.pictures]
            record["left_out"] = list(self.left_out)
        if grid := self.pieces.grid:
            record["grid"] = grid.to_dict()
        if self.found:
            record["found"] = [each.to_dict() for each in self.found]
        if self._records_history:
            record["history"] = [step._asdict() for step in self.history]
        lists = {"box": self.box, "files": self.files}
        record |= {name: list(values) for name, values in lists.items() if values}
        return record | advice_fields(self.advice)

    def _picture_fields(self) -> dict[str, Any]:
        tables = {"layout": self.layout, "turns": self.turns, "mirrored": self.mirrored}
        return {
            "rows": self.rows,
            "cols": self.cols,
            **{name: [list(row) for row in table] for name, table in tables.items() if table},
            "energy": self.energy,
            "confidence": self.confidence,
        }

    @cached_property
    def _assembly(self) -> "Assembly | None":
        if self.pieces.table is None or not self.pieces.interlock:
            return None
        from tilewright.jigsaw.output.assembled import Assembly

        seams = self.confidence_across, self.confidence_down
        return Assembly.of(self.pieces.table, self.layout, self.turns, *seams)

    def _drawing(self) -> drawing.Drawing:
        if self._assembly:
            return self._assembly.drawn
        tables = self.layout, self.turns, self.mirrored
        return drawing.restored(self.pieces, *tables, self._drops, self._turn)

    def __repr__(self) -> str:
        return (
            f"<jigsaw {self.status}: {self.rows} rows, {self.cols} columns, "
            f"confidence {self.confidence:.2f}>"
        )

    def _repr_png_(self) -> bytes:
        return encode_picture(self.picture())
