"""Boards as a PDF in black and white: pages of puzzles, then pages of answers.

ReportLab is slow to import, so this module is imported where it is used.
"""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import product
from typing import NamedTuple
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.graphics import shapes
from reportlab.lib import colors, enums, pagesizes
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import cidfonts, pdfmetrics, ttfonts

from tilewright.core.errors import InputError
from tilewright.core.files import StrPath, atomic_file
from tilewright.core.fonts import chinese_font_paths
from tilewright.core.languages import Language
from tilewright.core.messages import Message

Cell = tuple[int, int]

# In points. The margins leave room to print an A4 page on US Letter.
_MARGIN, _BOARD_SIDE, _LARGEST_CELL, _RIM = 48, 168, 48, 4
_GREY = colors.Color(0.72, 0.72, 0.72)
_PLAIN, _BOLD = "Helvetica", "Helvetica-Bold"


class Block(NamedTuple):
    label: str
    cells: Collection[Cell]
    is_shaded: bool = False

    @property
    def colour(self) -> colors.Color:
        return _GREY if self.is_shaded else colors.white


class Exercise(NamedTuple):
    """`exit` is an opening in the bottom or the right of the frame, by its two ends."""

    rows: int
    cols: int
    blocks: Sequence[Block]
    caption: Message
    answer: str
    goals: Sequence[Block] = ()
    walls: Collection[Cell] = ()
    gates: Collection[Cell] = ()
    exit: tuple[Cell, Cell] | None = None


def write_worksheet(
    path: StrPath,
    title: Message,
    rules: Sequence[Message],
    key: Message,
    exercises: Sequence[Exercise],
    language: Language,
) -> None:
    """`rules` stand above the puzzles. `key` says how to read the answers."""
    if not exercises:
        raise InputError("empty_worksheet", "a worksheet needs at least one board")
    said = partial(Message.worded, language=language)
    puzzles, answers = [], []
    for number, exercise in enumerate(exercises, 1):
        caption = f"{number}. {said(exercise.caption)}"
        puzzles.append([_text(caption, 11, after=5, alignment=enums.TA_CENTER), _drawing(exercise)])
        answer = [_text(caption, 11, after=2), _text(exercise.answer, 9, after=10)]
        answers.append(platypus.KeepTogether(answer))
    pairs = [[*puzzles[first : first + 2], ""][:2] for first in range(0, len(puzzles), 2)]
    layout = [("ALIGN", "CENTER"), ("VALIGN", "TOP"), ("BOTTOMPADDING", 20)]
    story = [
        _text(said(title), 18, after=4),
        _text(" ".join(map(said, rules)), 10, after=12),
        platypus.Table(pairs, "50%", style=[(k, (0, 0), (-1, -1), v) for k, v in layout]),
        platypus.PageBreak(),
        _text(said(Message("worksheet_answers", "Answers")), 18, after=4),
        _text(said(key), 10, after=12),
        *answers,
    ]
    margins = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    about = {"title": said(title), "author": "", "subject": "", "creator": "Tilewright"}
    with atomic_file(path) as file:
        platypus.SimpleDocTemplate(file, pagesize=pagesizes.A4, **margins, **about).build(story)


def _text(words: str, size: int, after: int, alignment: int = enums.TA_LEFT) -> platypus.Paragraph:
    spacing = {"leading": 1.3 * size, "spaceAfter": after, "alignment": alignment}
    style = ParagraphStyle(
        "text", fontName=_BOLD if size > 10 else _PLAIN, fontSize=size, **spacing
    )
    marked = re.sub(
        r"[^\0-\xff]+", lambda run: f'<font name="{_chinese_font()}">{run[0]}</font>', escape(words)
    )
    return platypus.Paragraph(marked, style)


@cache
def _chinese_font() -> str:
    """The name of a system font that can be embedded, or else of one that the viewer supplies."""
    for path in chinese_font_paths():
        with suppress(ttfonts.TTFError):  # Only TrueType outlines can be.
            pdfmetrics.registerFont(ttfonts.TTFont("Chinese", path))
            return "Chinese"
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    return "STSong-Light"


def _drawing(exercise: Exercise) -> shapes.Drawing:
    rows, cols = exercise.rows, exercise.cols
    cell = min(_BOARD_SIDE / max(rows, cols), _LARGEST_CELL)
    width, height = cols * cell + 2 * _RIM, rows * cell + 2 * _RIM
    drawing = shapes.Drawing(width, height, hAlign="CENTER")
    drawing.add(shapes.Rect(0, 0, width, height, 4, 4, fillColor=None, strokeWidth=2))

    def point(row: float, col: float) -> tuple[float, float]:
        return _RIM + col * cell, _RIM + (rows - row) * cell

    def fill(cells: Collection[Cell], inset: float, radius: float, colour: colors.Color) -> None:
        """Any shape is the union of its cells, its pairs of cells and its squares of four."""
        for (row, col), down, right in product(cells, (0, 1), (0, 1)):
            if {(row + down, col), (row, col + right), (row + down, col + right)} <= set(cells):
                x, y = point(row + down + 1 - inset, col + inset)
                size = ((more + 1 - 2 * inset) * cell for more in (right, down))
                corners = radius * cell, radius * cell
                drawing.add(shapes.Rect(x, y, *size, *corners, fillColor=colour, strokeColor=None))

    def write(label: str, row: float, col: float, size: float) -> None:
        size = min(size, 0.7 * cell / pdfmetrics.stringWidth(label, _BOLD, 1))
        x, y = point(row + 0.35 * size / cell, col)
        drawing.add(shapes.String(x, y, label, fontName=_BOLD, fontSize=size, textAnchor="middle"))

    for row, col in product(range(rows), range(cols)):
        drawing.add(shapes.Circle(*point(row + 0.5, col + 0.5), 0.7, strokeColor=None))
    fill(exercise.walls, 0, 0, colors.black)
    fill(exercise.gates, 0.3, 0, _GREY)
    for block in exercise.blocks:
        fill(block.cells, 0.07, 0.12, colors.black)
        fill(block.cells, 0.11, 0.08, block.colour)
    for goal in exercise.goals:
        for start, end in _edges(goal.cells):
            ends = *point(*start), *point(*end)
            drawing.add(shapes.Line(*ends, strokeWidth=1.6, strokeDashArray=[cell / 10] * 2))
        if len(exercise.goals) > 1:
            row, col = min(goal.cells)
            write(goal.label, row + 0.22, col + 0.22, 0.2 * cell)
    for block in exercise.blocks:
        paint = {"fillColor": block.colour, "strokeColor": None}  # Clears any dashes.
        drawing.add(shapes.Circle(*point(*_middle(block.cells)), 0.25 * cell, **paint))
        write(block.label, *_middle(block.cells), 0.42 * cell)
    if exercise.exit:
        drawing.add(_exit(*(point(*end) for end in exercise.exit)))
    return drawing


def _exit(start: tuple[float, float], end: tuple[float, float]) -> shapes.Group:
    """A gap in the frame with an arrow in it, drawn as if on the right and then turned."""
    half = math.dist(start, end) / 2
    gap = shapes.Rect(_RIM - 2, -half, 4, 2 * half, fillColor=colors.white, strokeColor=None)
    group = shapes.Group(
        gap, shapes.Polygon([2, -7, 2, 7, 11, 0], strokeColor=None, fillColor=colors.black)
    )
    group.translate((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    group.rotate(0 if start[0] == end[0] else -90)
    return group


def _middle(cells: Collection[Cell]) -> tuple[float, float]:
    """Where a label goes: the centre of a rectangle, and the first cell of any other shape."""
    (top, left), (bottom, right) = min(cells), max(cells)
    if set(cells) != set(product(range(top, bottom + 1), range(left, right + 1))):
        bottom, right = top, left
    return (top + bottom + 1) / 2, (left + right + 1) / 2


def _edges(cells: Collection[Cell]) -> list[tuple[Cell, Cell]]:
    """The outline of a shape: the sides that only one of its cells has."""
    edges: set[tuple[Cell, Cell]] = set()
    for row, col in cells:
        for n in (0, 1):
            edges ^= {((row + n, col), (row + n, col + 1)), ((row, col + n), (row + 1, col + n))}
    return sorted(edges)
