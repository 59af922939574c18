"""Changes to a picture of numbers or blocks. Each returns the new picture and its new answer."""

import io
from functools import partial

import numpy as np
from PIL import Image, ImageOps
from PIL.Image import Resampling, Transpose


def shrunk(image, true):
    scale = 200 / max(true["box"][2:])
    return ImageOps.scale(image, min(scale, 0.7), Resampling.LANCZOS), true


def compressed(image, true):
    image.save(file := io.BytesIO(), "JPEG", quality=30)
    return Image.open(file), true


def tilted(image, true):
    return image.rotate(7, Resampling.BICUBIC, expand=True, fillcolor="gray"), true


def padded(image, true):
    return ImageOps.expand(image, (image.width // 2, 20, 20, image.height // 2), "white"), true


def cut(axis, cells, image, true):
    """So many cells are cut from the board's right, or on axis 1 from its bottom."""
    rows = true["rows"]
    counts = (true["cols"], rows) if true["kind"] == "numbers" else (len(rows[0]), len(rows))
    size = list(image.size)
    size[axis] = true["box"][axis] + true["box"][axis + 2] * (1 - cells / counts[axis])
    return image.crop((0, 0, *size)), true


def transposed(way, image, true):
    def moved(table):
        return np.asarray(Image.fromarray(np.array(table, np.uint8)).transpose(way))

    rows = [bytes(row).decode() for row in moved([list(row.encode()) for row in true["rows"]])]
    sides = np.array([["", "top", ""], ["left", "", "right"], ["", "bottom", ""]])
    (side,) = sides[moved(sides == true["exit"]) > 0]
    return image.transpose(way), true | {"rows": rows, "exit": side}


WORN = "Shrunk, compressed, tilted by 7° or padded", [shrunk, compressed, tilted, padded]
CUT = (
    "All or half of the last row or column cut off",
    [partial(cut, axis, cells) for cells in (1, 0.5) for axis in (1, 0)],
)
TURNED = "Mirrored, turned, or both", [partial(transposed, way) for way in Transpose]
