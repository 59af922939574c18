"""Plain games, drawn by other code than the scenes that the networks learned from."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

HUARONG = ["BAAC", "BAAC", "D.EE", "DFG.", "HIIJ"]
RUSH = ["BB...C", "D..E.C", "DAAE.C", "D..E..", "F...GG", "F.HHH."]
GATES = {"klotski": (5, 1, 5.3, 3), "rush": (2, 6, 3, 6.3)}
CELL, MARGIN = 80, 90


def _screen(rows, cols):
    image = Image.new("RGB", (cols * CELL + 2 * MARGIN, rows * CELL + 2 * MARGIN), "whitesmoke")
    pen = ImageDraw.Draw(image)
    pen.text((MARGIN, 25), "Moves: 12", "black", ImageFont.load_default(28))
    pen.rectangle((MARGIN - 4, MARGIN - 4, *np.subtract(image.size, MARGIN - 4)), "darkslategray")
    return image, pen


def _box(top, left, bottom, right):
    return [
        MARGIN + CELL * at + 3 * inward
        for at, inward in ((left, 1), (top, 1), (right, -1), (bottom, -1))
    ]


def numbered(text):
    """Rows are parted by slashes, and a dot is an empty cell."""
    rows = [row.split() for row in text.split("/")]
    image, pen = _screen(len(rows), len(rows[0]))
    for (row, col), label in np.ndenumerate(rows):
        if label != ".":
            box = _box(row, col, row + 1, col + 1)
            pen.rounded_rectangle(box, 8, "wheat")
            middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
            pen.text(middle, str(label), "black", ImageFont.load_default(36), "mm")
    return image


def blocks(rows, gate=None):
    """`gate` has the top, left, bottom and right of a mark on the rim, in cells."""
    cells = np.array([list(row) for row in rows])
    image, pen = _screen(*cells.shape)
    for label in set(cells.ravel()) - {"."}:
        at = np.argwhere(cells == label)
        box = _box(*at.min(axis=0), *at.max(axis=0) + 1)
        pen.rounded_rectangle(box, 8, "red" if label == "A" else "burlywood")
    if gate:
        pen.rectangle(_box(*gate), "green")
    return image


def corners_of(image):
    right, bottom = np.subtract(image.size, MARGIN)
    return np.array([[MARGIN, MARGIN], [right, MARGIN], [right, bottom], [MARGIN, bottom]], float)


def from_an_angle(image):
    """Return the picture in perspective, and where the board's corners then are."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.float32(image.size)
    seen = np.array([[0.14, 0.03], [0.93, 0.1], [1, 0.98], [0, 0.9]], np.float32)
    matrix = cv2.getPerspectiveTransform(square, seen * np.float32(image.size))
    pixels = cv2.warpPerspective(np.asarray(image), matrix, image.size, borderValue=(120, 90, 60))
    return pixels, cv2.perspectiveTransform(corners_of(image)[None], matrix)[0]
