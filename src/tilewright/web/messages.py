"""Reading requests within their limits, and writing answers.

A request is a JSON object of *fields*. One that carries files is an *upload*, a multipart form in
which each other field is JSON text. A file's name is only a label: nothing here touches the disk.
"""

import asyncio
import io
from http import HTTPStatus
from typing import Any, Self, cast

from fastapi import Request, Response
from pydantic import BaseModel, ConfigDict, ValidationError
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, create_form_parser

from tilewright.core.checks import known_keys, whole_number
from tilewright.core.errors import InputError, LimitError, TilewrightError, located, quoted
from tilewright.core.files import MEGABYTE
from tilewright.core.results import error_record
from tilewright.core.text import decode, json_line, parse_json

MAX_REQUEST_BYTES = 1 * MEGABYTE
MAX_UPLOAD_BYTES = 200 * MEGABYTE  # Twenty photographs from a phone, at its best quality.
MAX_UPLOAD_FIELD_BYTES = 4 * MEGABYTE
MAX_UPLOAD_PARTS = 50_000
MAX_ARRIVING_BYTES = 3 * MAX_UPLOAD_BYTES
MAX_SECONDS_TO_SEND = 120

Fields = dict[str, Any]


class TooLargeError(LimitError):
    """The request is larger than its route allows."""


class BusyError(TilewrightError):
    """The server has all the work that it can hold."""


class Model(BaseModel):
    """The fields of a request, or of one of its objects."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def from_json(cls, body: bytes) -> Self:
        return cls.checked(parse_json(decode(body, "utf-8")))

    @classmethod
    def checked(cls, fields: object) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            fault = error.errors()[0]
        if fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1:
            known_keys("field", fault["loc"], cls.model_fields)
        raise InputError(
            "bad_field",
            "{name} is wrong: {reason}",
            name=quoted(".".join(map(str, fault["loc"]))) if fault["loc"] else "the request",
            reason=fault["msg"],
        )


class Upload(Model):
    """A request with files. The parts `reference` and `keep` are fields, and the rest `files`."""

    files: dict[str, bytes]

    @classmethod
    def from_form(cls, content_type: str, body: bytes) -> Self:
        texts, parts = _form_parts(content_type, body)
        fields: Fields = {}
        for text in texts:
            name = _label(text.field_name)
            with located(quoted(name)):
                fields[name] = parse_json(decode(text.value or b"", "utf-8"))
        files: dict[str, bytes] = {}
        for number, part in enumerate(parts, 1):
            data = cast(io.BytesIO, part.file_object).getvalue()
            name = _label(part.file_name) or f"file {number}"
            while name in files:
                name += f" ({number})"
            if part.field_name in (b"reference", b"keep"):
                fields[part.field_name.decode()] = data
            else:
                files[name] = data
        if not files:
            raise _not_an_upload()
        return cls.checked(fields | {"files": files})


_arriving: dict[int, int] = {}  # The bytes so far of each upload that is on its way.


async def read_body(request: Request, limit: int = MAX_REQUEST_BYTES) -> bytes:
    _check_size(int(request.headers.get("content-length", 0)), limit)
    chunks, size = [], 0
    try:
        async with asyncio.timeout(MAX_SECONDS_TO_SEND):
            async for chunk in request.stream():
                chunks.append(chunk)
                size += len(chunk)
                _check_size(size, limit)
                if size > MAX_REQUEST_BYTES:
                    _arriving[id(request)] = size
                    if sum(_arriving.values()) > MAX_ARRIVING_BYTES:
                        raise BusyError("many_uploads", "too many uploads at once; try again soon")
    except TimeoutError as error:
        raise LimitError(
            "slow_request",
            "the request took over {seconds} s to arrive",
            seconds=MAX_SECONDS_TO_SEND,
        ) from error
    finally:
        _arriving.pop(id(request), None)
    return b"".join(chunks)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLargeError(
            "large_request",
            "the request is larger than the limit of {megabytes} MB",
            megabytes=limit // MEGABYTE,
        )


def _form_parts(content_type: str, body: bytes) -> tuple[list[Field], list[File]]:
    if not content_type.startswith("multipart/form-data"):
        raise _not_an_upload()
    texts: list[Field] = []
    files: list[File] = []

    def take(part: Field | File) -> None:
        if isinstance(part, File):
            files.append(part)
        else:
            _check_size(len(part.value or b""), MAX_UPLOAD_FIELD_BYTES)
            texts.append(part)
        whole_number("the number of files", len(texts) + len(files), most=MAX_UPLOAD_PARTS)

    in_memory = {"MAX_MEMORY_FILE_SIZE": MAX_UPLOAD_BYTES}
    try:
        parser = create_form_parser({"Content-Type": content_type.encode()}, take, take, in_memory)
        parser.write(body)
        parser.finalize()
    except FormParserError as error:
        raise _not_an_upload() from error
    return texts, files


def _label(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")


def _not_an_upload() -> InputError:
    return InputError(
        "no_files", "an upload is multipart/form-data with at least one file, as curl -F sends it"
    )


def json_answer(record: object, status: int = HTTPStatus.OK) -> Response:
    return Response(json_line(record), status, media_type="application/json")


def refusal(status: int, reason: object) -> Response:
    return json_answer(error_record(reason), status)
