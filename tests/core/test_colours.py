"""A picture that loses its profile keeps its colours, and one that keeps it keeps its levels."""

import io
import struct
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageCms

from tilewright import InputError, sliding
from tilewright.core.pictures import encode_picture, read_for_display, read_picture
from tilewright.web.pictures import for_playing

# sRGB's red has these levels in Display P3, by the conversion in CSS Color 4.
P3_LEVELS, RED = (234, 51, 35), (255, 0, 0)
P3_PRIMARIES = {
    b"rXYZ": (0.51512, 0.24120, -0.00105),
    b"gXYZ": (0.29198, 0.69225, 0.04189),
    b"bXYZ": (0.15710, 0.06657, 0.78407),
}


@cache
def display_p3():
    """sRGB's profile with P3's primaries, which is all that differs."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, levels in P3_PRIMARIES.items():
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + len(tag))
        struct.pack_into(">3i", profile, start + 8, *(round(65536 * level) for level in levels))
    return bytes(profile)


def wide_red(format_name="PNG", profile=None):
    pixels = np.full((64, 64, 3), P3_LEVELS, np.uint8)
    return encode_picture(pixels, format_name, profile or display_p3())


def is_red(pixels):
    return np.allclose(pixels[8, 8, :3], RED, atol=4)


def test_colours_are_converted_wherever_the_profile_is_left_behind():
    assert is_red(read_for_display(wide_red()))
    assert is_red(read_picture(wide_red("GIF")))
    assert is_red(read_picture(for_playing(wide_red())))
    drawn = np.asarray(sliding.Board.parse("1 2/3 0").draw(wide_red()))
    assert np.allclose(np.median(drawn.reshape(-1, 3), axis=0), RED, atol=4)


def test_the_solvers_get_the_levels_that_the_file_has():
    assert tuple(read_picture(wide_red())[0, 0]) == P3_LEVELS


def test_a_damaged_profile_spoils_no_picture():
    assert tuple(read_for_display(wide_red(profile=display_p3()[:200]))[0, 0]) == P3_LEVELS
    file = io.BytesIO()
    Image.new("CMYK", (16, 16), (0, 255, 255, 0)).save(file, "TIFF", icc_profile=display_p3()[:200])
    assert is_red(read_picture(file.getvalue()))


def test_a_damaged_picture_is_refused_in_our_own_words():
    with pytest.raises(InputError, match=r"^the picture is damaged or cut short$"):
        read_picture(wide_red()[:-60])
