"""Whether `sure` can be trusted, on pictures that nothing was fitted to."""

from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.harness import Table
from benchmarks.jigsaw import strangers
from benchmarks.jigsaw.sheets import (
    PHOTOGRAPHS,
    as_jpeg,
    looks_like,
    module_code,
    text_page,
)
from benchmarks.jigsaw.trials import photographs, public_set
from tilewright import InputError, jigsaw
from tilewright.core.pictures import read_picture
from tilewright.jigsaw.grid import plain_grid, split
from tilewright.jigsaw.output.drawing import compose


def sure(setup):
    table = Table(["Input", "Count", "Right", "Right and sure", "Wrong and sure"])
    for name, cases in kinds(setup).items():
        counts = Counter(outcome(*case) for case in cases)
        right = counts[True, True] + counts[True, False]
        table.add(name, counts.total(), right, counts[True, True], counts[False, True])
    return table


def kinds(setup):
    """For each kind of input, its cases: what is solved, and the true picture, if there is one."""
    ordinary = photographs(setup, PHOTOGRAPHS)
    mit, mcgill = public_set(setup, "mit432"), public_set(setup, "mcgill540")
    pages = [text_page(seed, 14 + 3 * seed) for seed in setup.sample(range(6))]
    codes = [module_code(seed) for seed in setup.sample(range(10))]
    return {
        "Cartoon sheets that others made": real_cases(setup, "cartoons"),
        "mit432": _sheets(mit, {"piece": 28}),
        "mcgill540 as JPEG, quality 75": _sheets(mcgill[::2], {"piece": 28}, _as_jpeg),
        "mit432 in 56-pixel pieces, 2 pixels worn": map(_worn, mit),
        "Photographs in 2x2": _sheets(ordinary + mcgill, {"rows": 2, "cols": 2}),
        "Photographs in 5 strips": _sheets(ordinary + mcgill, {"cols": 5}),
        "Codes of black and white modules in 4x4": _sheets(codes, {"rows": 4, "cols": 4}),
        "Rendered pages in 4x4": _sheets(pages, {"rows": 4, "cols": 4}),
        "Real pages in strips and squares": real_cases(setup, "text"),
        "Real shreds": real_cases(setup, "shreds"),
        "Screenshots of games": _screenshots(setup),
        "Never scrambled": ((picture, None) for picture in ordinary + mcgill[:10] + pages[:2]),
        "Two pictures in one folder": map(_mixed, mit[:10], mcgill),
        "Noise": ((strangers.noise(seed), None) for seed in setup.sample(range(10))),
    }


def outcome(source, truth):
    """Whether the result is right, and whether it is sure. `truth` may be a test of the result."""
    try:
        result = jigsaw.solve(source, threads=1)
    except InputError:
        return False, False
    if callable(truth):
        return truth(result), result.sure
    picture = read_picture(result.picture())
    return truth is not None and looks_like(picture, truth, result.piece), result.sure


def _picture(pieces, layout):
    return compose(pieces, layout, np.zeros_like(layout))


def _sheets(pictures, cutting, saving=lambda sheet: sheet):
    for seed, picture in enumerate(pictures):
        cut = jigsaw.cut(picture, **cutting, seed=seed)
        sheet = saving(cut.sheet)
        pieces = replace(cut.pieces, pixels=np.stack(split(sheet, cut.pieces.grid)))
        yield sheet, _picture(pieces, cut.key.layout)


def _as_jpeg(sheet):
    return as_jpeg(sheet, 75)


def _worn(picture):
    cut = jigsaw.cut(picture, piece=56, seed=0)
    pieces = replace(cut.pieces, pixels=cut.pieces.pixels[:, 2:-2, 2:-2], grid=None)
    return pieces, _picture(pieces, cut.key.layout)


def _mixed(*pictures):
    cuts = [jigsaw.cut(picture[:480:2, :480:2], piece=60, seed=0) for picture in pictures]
    return [piece for cut in cuts for piece in cut.pieces.pixels], None


def real_cases(setup, folder):
    for record in setup.sample(setup.read(f"real/{folder}/truth.json")):
        path, layout = setup.data / "real" / folder / record["input"], np.array(record["layout"])
        if path.is_dir():
            yield path, lambda result, names=layout: _has_order(result, names)
        else:
            sheet = read_picture(path)
            pixels = np.stack(split(sheet, plain_grid(sheet, None, *layout.shape)))
            yield path, _picture(jigsaw.Pieces(pixels), layout)


def _has_order(result, names):
    """Strips are drawn a little up or down, so it is the undrawn layouts that are compared."""
    layout = np.vectorize(result.files.index)(names)
    pictures = (_picture(result.pieces, each) for each in (result.layout, layout))
    return looks_like(*pictures, result.piece)


def _screenshots(setup):
    for record in setup.sample(setup.read("real/screenshots/truth.json")):
        homes = np.ravel(record["board"])

        def is_right(result, homes=homes):
            layout = np.ravel(result.layout)
            tiles = np.flatnonzero(homes)
            return len(layout) == len(homes) and np.array_equal(layout[homes[tiles] - 1], tiles)

        yield setup.data / "real" / "screenshots" / record["input"], is_right
