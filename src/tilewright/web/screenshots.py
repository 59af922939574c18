"""A sliding puzzle from a screenshot, for the page."""

from typing import Annotated

import numpy as np
from pydantic import Field, StrictBytes

from tilewright import screenshots
from tilewright.core.errors import InputError
from tilewright.core.pictures import read_with_profile
from tilewright.core.results import error_record
from tilewright.screenshots.frontend import SLIDING_KINDS
from tilewright.web.messages import Fields, Upload
from tilewright.web.pictures import PREVIEW_SIDE, as_address, scaled

_PICTURE_SIDE = 1200


class Screenshot(Upload):
    files: Annotated[dict[str, bytes], Field(max_length=1)]
    reference: StrictBytes | None = None
    box: str | list[int] | None = None
    corners: str | list[list[float]] | None = None
    rows: int | None = None
    cols: int | None = None
    blank: str | list[int] | None = None


def read(request: Screenshot) -> Fields:
    """The board in a screenshot. One that shows none is still sent back, to be marked by hand."""
    [file] = request.files.values()
    pixels, profile = read_with_profile(file)
    size = pixels.shape[1], pixels.shape[0]
    preview = as_address(pixels, scaled(size, PREVIEW_SIDE / max(size)), profile)
    shown = {"size": size, "preview": preview}
    try:
        shot = screenshots.read(pixels, kind=SLIDING_KINDS, **request.model_dump(exclude={"files"}))
    except InputError as error:
        return shown | {"refusal": error_record(error)}
    # The page plays on square cells.
    side = _PICTURE_SIDE // max(shot.board.rows, shot.board.cols)
    picture = shot.picture().resize((side * shot.board.cols, side * shot.board.rows))
    finished = as_address(np.asarray(picture), picture.size, profile)
    return shown | {"reading": shot.to_dict() | {"picture": finished}}
