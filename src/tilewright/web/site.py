"""The games as a static site: the server's own page, with its catalog and pictures as files."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tilewright.artwork import ARTWORKS
from tilewright.core.files import StrPath, atomic_folder
from tilewright.core.pictures import encode_picture
from tilewright.web import page, pictures

_SERVICE_WORKER = "js/standalone/offline.js"
_PAPER = "#f3ebdc"
_ICON_SIDES = (192, 512)
_HEAD = f"""  <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-{_ICON_SIDES[0]}.png" />
    <meta name="theme-color" content="{_PAPER}" />
  </head>"""


def write_site(folder: StrPath, photos: Sequence[StrPath] = ()) -> int:
    """Fill a new or empty folder, and count its bytes. The games begin with the photos."""
    with atomic_folder(folder) as draft:
        files = _site_files(photos)
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
    return sum(map(len, files.values()))


def _site_files(photos: Sequence[StrPath]) -> dict[str, bytes]:
    jpegs, titles = {}, {}
    for photo in photos:
        jpeg = pictures.for_playing(photo)
        name = _digest(jpeg)  # So that a link keeps its picture when the site gains others.
        jpegs[name], titles[name] = jpeg, Path(photo).stem
    jpegs |= {name: pictures.artwork(name) for name in ARTWORKS}
    catalog = page.catalog() | {"artworks": list(jpegs), "titles": titles}

    files = {f"static/{name}": page.read_file(name) for name in page.FILES}
    index = files.pop("static/index.html").decode()
    worker = files.pop(f"static/{_SERVICE_WORKER}").decode()
    index = index.replace("<html", "<html data-standalone").replace("</head>", _HEAD)
    files |= {f"pictures/{name}.jpg": jpeg for name, jpeg in jpegs.items()}
    files |= {f"icon-{side}.png": _icon(side) for side in _ICON_SIDES}
    files |= {
        "index.html": index.encode(),
        "catalog.json": json.dumps(catalog, separators=(",", ":")).encode(),
        "manifest.json": json.dumps(_manifest()).encode(),
    }
    contents = json.dumps({"digest": _digest(b"".join(files.values())), "files": list(files)})
    return files | {"offline.js": worker.replace('{ digest: "", files: [""] }', contents).encode()}


def _manifest() -> dict[str, object]:
    icons = [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in _ICON_SIDES
    ]
    return {
        "name": "Tilewright",
        "start_url": "index.html",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }


def _icon(side: int) -> bytes:
    """The four tiles of the page's icon, with a margin that a phone may cut off."""
    image = Image.new("RGB", (1024, 1024), _PAPER)
    for colour, corner, angle in [
        ("#2b7f86", (200, 200), 0),
        ("#d9a441", (200, 470), 0),
        ("#4a5d9c", (470, 470), 0),
        ("#c8452f", (495, 175), -14),
    ]:
        mask = Image.new("L", (354, 354))
        ImageDraw.Draw(mask).rounded_rectangle((57, 57, 297, 297), 55, fill=255)
        image.paste(colour, corner, mask.rotate(angle, Image.Resampling.BICUBIC))
    return encode_picture(np.asarray(image.resize((side, side), Image.Resampling.LANCZOS)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]
