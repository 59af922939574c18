"""The puzzle in a screenshot or a photograph, for the page."""

from typing import Annotated, Any

import numpy as np
from PIL import Image
from pydantic import Field, StrictBytes

from tilewright import klotski, screenshots
from tilewright.core.errors import InputError
from tilewright.core.pictures import Pixels, read_for_display
from tilewright.core.results import error_record
from tilewright.screenshots.frontend import SLIDING_KINDS, checked_place, recognised
from tilewright.vision.boxes import Box, box_corners
from tilewright.web.boards import describe_klotski
from tilewright.web.messages import Fields, Upload
from tilewright.web.pictures import PREVIEW_SIDE, as_address, scaled
from tilewright.web.pieces import JigsawUpload
from tilewright.web.restoring import describe_result

_PICTURE_SIDE = 1200
_SHARE_OF_A_FIRST_BOX = 0.7


class Screenshot(Upload):
    files: Annotated[dict[str, bytes], Field(max_length=1)]
    kind: str | tuple[str, ...] | None = None
    reference: StrictBytes | None = None
    box: str | list[int] | None = None
    corners: str | list[list[float]] | None = None
    rows: int | None = None
    cols: int | None = None
    blank: str | list[int] | None = None


class SlidingScreenshot(Screenshot):
    kind: str | tuple[str, ...] | None = SLIDING_KINDS


def read(request: Screenshot) -> Fields:
    """The board in a picture. One that shows none is still sent back, to be marked by hand."""
    [file] = request.files.values()
    pixels = read_for_display(file)
    size = pixels.shape[1], pixels.shape[0]
    shown = {"size": size, "preview": as_address(pixels, scaled(size, PREVIEW_SIDE / max(size)))}
    known = request.model_dump(exclude={"files"}, exclude_none=True)
    try:
        found = screenshots.read(pixels, **known) if known else recognised(file, None)
    except InputError as error:
        refusal = error_record(error)
        seen = refusal.get("values", {}).get("box")
        return shown | {"refusal": refusal, "unread": _unread(pixels, request, seen)}
    if isinstance(found, screenshots.Screenshot):
        return shown | {"reading": _reading(found)}
    # The page will show a sheet as it is first cut, which a solve may have improved on.
    pieces = JigsawUpload(files=request.files).pieces() if found.pieces.grid else found.pieces
    result = describe_result(found, pieces)
    return shown | {"jigsaw": result, "unread": _unread(pixels, request, None)}


def _reading(shot: screenshots.Screenshot[Any]) -> Fields:
    board = shot.board
    side = _PICTURE_SIDE // max(board.rows, board.cols)  # The page plays on square cells.
    fields = {"picture": _address(shot.picture(), side * board.cols, side * board.rows)}
    blocks = {"position": describe_klotski(board)} if isinstance(board, klotski.Board) else {}
    return shot.to_dict() | fields | blocks


def _unread(pixels: Pixels, request: Screenshot, seen: Box | None) -> Fields:
    """Where the board was said or seen to be, or else the middle, and that part squared up."""
    from tilewright.vision.views import Pyramid  # The server should not wait for OpenCV to start.

    try:
        box, corners = checked_place(request.box, request.corners, pixels)
    except InputError:  # The refusal says why.
        box, corners = None, None
    if corners is None:
        corners = np.array(box_corners(box or seen or _middle(pixels)), np.float64)
    view = Pyramid(pixels).view(corners, (_PICTURE_SIDE // 2,) * 2, extend=True)
    picture = _address(Image.fromarray(view[..., :3]), _PICTURE_SIDE, _PICTURE_SIDE)
    return {"corners": corners.round().astype(int).tolist(), "picture": picture}


def _middle(pixels: Pixels) -> Box:
    height, width = pixels.shape[:2]
    side = max(1, round(_SHARE_OF_A_FIRST_BOX * min(width, height)))
    return (width - side) // 2, (height - side) // 2, side, side


def _address(picture: Image.Image, width: int, height: int) -> str:
    return as_address(np.asarray(picture.resize((width, height))), (width, height))
