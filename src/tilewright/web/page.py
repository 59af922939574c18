"""The page's files and its catalog, which the server and a static site both give out."""

import json
from pathlib import Path

from tilewright.artwork import ARTWORKS
from tilewright.core.catalogue import entries, glossaries
from tilewright.web import boards
from tilewright.web.messages import MAX_UPLOAD_BYTES, Fields

# The system's own table of types is wrong on some machines, and browsers then refuse the scripts.
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

_STATIC = Path(__file__).with_name("static")

_WORDINGS = "js/i18n/catalogue.js"

FILES = [_WORDINGS] + [
    path.relative_to(_STATIC).as_posix()
    for path in sorted(_STATIC.rglob("*"))
    if path.suffix in MEDIA_TYPES
]


def read_file(name: str) -> bytes:
    """One of `FILES`."""
    if name != _WORDINGS:
        return (_STATIC / name).read_bytes()
    return "".join(
        f"export const {constant} = {json.dumps(data, ensure_ascii=False)};\n"
        for constant, data in (("ENTRIES", entries()), ("GLOSSARIES", glossaries()))
    ).encode()


def catalog() -> Fields:
    return {
        "artworks": list(ARTWORKS),
        "levels": boards.klotski_levels(),
        "formats": boards.klotski_formats(),
        "limits": {"upload_bytes": MAX_UPLOAD_BYTES},
    }
