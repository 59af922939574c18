"""A ZIP of pieces. It is read like a folder, one member at a time, and nothing is unpacked."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from tilewright.core.errors import InputError, LimitError, located
from tilewright.core.files import MEGABYTE, describe_failure
from tilewright.core.pictures import MAX_PICTURE_BYTES
from tilewright.core.text import decode
from tilewright.jigsaw.grid import MAX_PIECES, check_piece_count
from tilewright.jigsaw.inputs.files import names_a_picture, natural_order, no_pictures

MAX_UNPACKED_BYTES = 3 * MAX_PICTURE_BYTES

_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_MEMBER_MARK = b"PK\x01\x02"
_MOST_MEMBERS = 4 * MAX_PIECES  # macOS adds a hidden member for each file.
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def is_archive(data: bytes) -> bool:
    return data.startswith(_MARKS)


class Archive(Mapping[str, bytes]):
    """The files of a ZIP's pieces, by their full names, in natural order.

    The `extras` lie outside of the fullest folders, as a cover or thumbnails do.
    """

    def __init__(self, data: bytes) -> None:
        if data.count(_MEMBER_MARK) > _MOST_MEMBERS:  # Listing them would fill the memory.
            raise LimitError(
                "zip_too_many",
                "the ZIP is beyond the limit of {limit:,} members",
                limit=_MOST_MEMBERS,
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except Exception as error:  # Damage is reported with many types of error.
            raise _damaged(error) from error
        files = [member for member in self._zip.infolist() if not member.is_dir()]
        every = _names(files)
        members = dict(zip(every, files, strict=True))
        names = sorted(filter(_names_a_piece, every), key=natural_order)
        if not names:
            raise no_pictures("the ZIP")
        if len(set(names)) < len(names):
            raise InputError(
                "zip_same_names", "two of the ZIP's pictures have one name; unpack it first"
            )
        self._members, self.extras = {name: members[name] for name in names}, _extras(names)
        check_piece_count(len(self._members))
        sizes = [member.file_size for member in self._members.values()]
        if max(sizes) > MAX_PICTURE_BYTES or sum(sizes) > MAX_UNPACKED_BYTES:
            raise LimitError(
                "zip_too_large",
                "the ZIP's pictures are beyond the limit of {each} MB each or {limit:,} MB in all",
                each=MAX_PICTURE_BYTES // MEGABYTE,
                limit=MAX_UNPACKED_BYTES // MEGABYTE,
            )

    def __getitem__(self, name: str) -> bytes:
        member = self._members[name]
        with located(name):
            if member.flag_bits & _ENCRYPTED:
                raise InputError("zip_locked", "it needs a password; unpack the ZIP first")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # Python inflates the other methods whole, whatever size the member declares.
                raise InputError("zip_method", "it is packed in a rare way; unpack the ZIP first")
            try:
                with self._zip.open(member) as file:
                    return file.read(member.file_size)
            except Exception as error:
                raise _damaged(error) from error

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Return the members' names, with the backslashes that some programs write as slashes.

    Most programs do not say how names are encoded, and in GBK or Big5 a backslash's byte may be
    half of a character.
    """
    unmarked = [each for each in members if not each.flag_bits & _UTF8_NAME]
    decoded: dict[zipfile.ZipInfo, str] = {}
    with suppress(ValueError):  # Then they are in the ZIP standard's own code page.
        raw = b"\n".join(each.orig_filename.encode("cp437") for each in unmarked)
        text = raw.decode() if raw.isascii() else decode(raw)
        decoded = dict(zip(unmarked, text.split("\n"), strict=True))
    return [decoded.get(each, each.filename).replace("\\", "/") for each in members]


def _names_a_piece(name: str) -> bool:
    path = PurePosixPath(name)
    return names_a_picture(path.name) and not any(map(_is_hidden, path.parent.parts))


def _extras(names: list[str]) -> frozenset[str]:
    """Return the names outside of the fullest folder, and of any nearly as full beside it."""
    folders = {name: PurePosixPath(name).parent for name in names}
    counts = Counter(folders.values())
    most = max(counts.values())
    full = [folder for folder, count in counts.items() if 2 * count > most]
    depth = min(len(folder.parts) for folder in full)
    chosen = {folder for folder in full if len(folder.parts) == depth}
    return frozenset(name for name in names if folders[name] not in chosen)


def _is_hidden(folder: str) -> bool:
    return folder == "__MACOSX" or (folder.startswith(".") and folder != "..")


def _damaged(error: Exception) -> InputError:
    return InputError(
        "damaged_zip",
        "the ZIP is damaged or cut short ({reason})",
        reason=describe_failure(error) or type(error).__name__,
    )
