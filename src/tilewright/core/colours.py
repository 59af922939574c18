"""Colours as a screen shows them, for pictures that go where their ICC profile cannot."""

import io

from PIL import Image, ImageCms

_MODE_OF_SPACE = {"GRAY": "L", "RGB ": "RGB", "CMYK": "CMYK"}


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """An opaque image as RGB in sRGB. A profile that cannot be used is ignored, as viewers do."""
    try:
        if profile:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            levels = image.convert(_MODE_OF_SPACE[source.profile.xcolor_space])
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(levels, source, srgb, outputMode="RGB") or image
    except (ImageCms.PyCMSError, OSError, KeyError):
        pass
    plain = image.convert("RGB")
    plain.info.pop("icc_profile", None)
    return plain
