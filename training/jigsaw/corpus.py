"""More cases of what is too rare among the usual ones to be learnt from them.

Each table maps a seed to its arguments for `cases.case`.
"""

from training.jigsaw.cases import FIRST_FOR_FITTING


def _seeded(first, *groups):
    """Each group is a count, and the arguments that take turns so many times."""
    listed = [each for count, *some in groups for each in count * some]
    return dict(enumerate(listed, FIRST_FOR_FITTING + first))


def _of(form=None, kind=None, **more):
    return {"form": form, "kind": kind, **more}


_PHOTO = "photograph"

RARE = _seeded(
    5000,
    (100, _of("board"), _of("game"), _of("board")),
    (
        100,
        _of("gutters"),
        _of("gutters", strips=True),
        _of("border"),
        _of("margin", _PHOTO),
        _of("sheet", "page", strips=True),
        _of("missing", "page"),
        _of("missing"),
        _of("endless", _PHOTO),
        _of("other shape"),
    ),
    (
        70,
        _of("sheet", "page", strips=True, bilevel=True),
        _of("margin", _PHOTO, wide=True),
        _of("border", _PHOTO, wide=True),
        _of("gutters", _PHOTO, strips=True),
    ),
    (120, _of("small print", "page", strips=True)),
    # Or loose pieces would seem to lack one more often than not.
    (70, _of("files"), _of("files", "page"), _of("files", "page", strips=True), _of("shredded")),
    (
        80,
        _of("margin", strips=True),
        _of("border", strips=True),
        _of("gutters", "page"),
        _of("narrow edge"),
        _of("taller strip"),
        _of("other shape"),
    ),
    (70, _of("scaled gutters"), _of("gutters", wide=True)),
    (30, *(_of("sheet", _PHOTO, side=side) for side in (8, 8, 16))),  # Like JPEG's blocks.
    (120, _of("mixed strips")),
    (80, _of("narrow edge", wide=True)),
    (100, _of("rolled")),
    (100, _of("irregular strips")),
)
# Its pieces, if they are alike, are easily taken for a margin.
RARE |= _seeded(10_000, (150, _of("one narrow edge"), _of("one narrow edge", _PHOTO)))

_STRIPS = [("missing", "page")] * 2 + [("files", "page"), ("missing", None), ("files", None)]
# What `sure` must tell apart by a single seam, and large jigsaws, where it has no lead to go by.
TELLING = _seeded(
    8000,
    (
        14,
        *(_of(*each, frame=(1, strips)) for strips in (4, 5, 6, 7, 9) for each in _STRIPS),
        *(_of("upside down", frame=(side, side)) for side in (2, 3, 4)),
        *4 * [_of("sheet", _PHOTO, frame=(14, 18))],
    ),
    (90, _of("shredded")),
    (50, _of("worn", _PHOTO, frame=(7, 9))),
    (70, _of("page in pieces")),
    (220, _of("sheet", _PHOTO, side=28)),
)
GAMES = _seeded(9000, (400, _of("game"), _of("sliding")))
# Mostly blank, as real web pages and figures are.
SPARSE = _seeded(11_000, (300, *3 * [_of(kind="document")], _of(kind="plot")))
# Panels and boxes look like a game's tiles.
_BOXED = "comic", "chart", "blocks", "document"
WHOLE = _seeded(13_000, (60, *(_of("never scrambled", kind) for kind in (None, *_BOXED))))
