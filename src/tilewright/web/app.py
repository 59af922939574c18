"""The routes. docs/server.md describes what each takes and gives."""

from collections.abc import Callable, Collection
from http import HTTPStatus
from pathlib import PurePath
from typing import TypeVar, cast

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tilewright.artwork import ARTWORKS
from tilewright.core.errors import TilewrightError
from tilewright.web import boards, page, pictures, restoring, screenshots
from tilewright.web.guard import Guard
from tilewright.web.messages import (
    MAX_REQUEST_BYTES,
    MAX_UPLOAD_BYTES,
    BusyError,
    Fields,
    TooLargeError,
    Upload,
    json_answer,
    read_body,
    refusal,
)
from tilewright.web.pieces import JigsawUpload
from tilewright.web.workers import Workers

MAX_RUNNING_SOLVES = 2
MAX_WAITING_SOLVES = 6
MAX_RUNNING_UPLOADS = 1
MAX_WAITING_UPLOADS = 3

Form = TypeVar("Form", bound=Upload)
Outcome = TypeVar("Outcome")

_routes = APIRouter()


def create_app(names: Collection[str] = (), token: str | None = None) -> FastAPI:
    """`names` are what the server may be called beside loopback and its own addresses."""
    app = FastAPI(
        openapi_url=None,  # The generated pages would load scripts from the internet.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.solves = Workers("solves", MAX_RUNNING_SOLVES, MAX_WAITING_SOLVES)
    app.state.uploads = Workers("uploads", MAX_RUNNING_UPLOADS, MAX_WAITING_UPLOADS)
    app.include_router(_routes)
    app.add_middleware(Guard, names=names, token=token)
    for kind in (TilewrightError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    return app


@_routes.get("/")
def index() -> Response:
    return page_file("index.html")


@_routes.get("/static/{name:path}")
def page_file(name: str) -> Response:
    if name not in page.FILES:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return Response(page.read_file(name), media_type=page.MEDIA_TYPES[PurePath(name).suffix])


@_routes.get("/api/catalog")
def catalog() -> Response:
    return json_answer(page.catalog())


@_routes.get("/api/artworks/{name}")
def artwork(name: str) -> Response:
    if name not in ARTWORKS:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return Response(
        pictures.artwork(name), media_type="image/jpeg", headers={"Cache-Control": "max-age=3600"}
    )


@_routes.post("/api/picture")
async def convert_picture(request: Request) -> Response:
    photo = await _uploads(request).finish(request, MAX_UPLOAD_BYTES, pictures.for_playing)
    return Response(photo, media_type="image/jpeg")


@_routes.post("/api/screenshot")
async def read_screenshot(request: Request) -> Response:
    work = _on_form(request, screenshots.Screenshot, screenshots.read)
    return json_answer(await _uploads(request).finish(request, MAX_UPLOAD_BYTES, work))


@_routes.post("/api/sliding/board")
async def read_sliding(request: Request) -> Response:
    return await _answer_at_once(request, boards.read_sliding)


@_routes.post("/api/sliding/shuffle")
async def shuffle_sliding(request: Request) -> Response:
    return await _answer_at_once(request, boards.shuffle_sliding)


@_routes.post("/api/sliding/solve")
async def solve_sliding(request: Request) -> Response:
    return await _solves(request).stream(request, MAX_REQUEST_BYTES, boards.solve_sliding)


@_routes.post("/api/sliding/screenshot")
async def read_sliding_screenshot(request: Request) -> Response:
    work = _on_form(request, screenshots.SlidingScreenshot, screenshots.read)
    return json_answer(await _uploads(request).finish(request, MAX_UPLOAD_BYTES, work))


@_routes.post("/api/klotski/board")
async def read_klotski(request: Request) -> Response:
    return await _answer_at_once(request, boards.read_klotski)


@_routes.post("/api/klotski/solve")
async def solve_klotski(request: Request) -> Response:
    return await _solves(request).stream(request, MAX_REQUEST_BYTES, boards.solve_klotski)


@_routes.post("/api/jigsaw/pieces")
async def read_jigsaw(request: Request) -> Response:
    work = _on_form(request, JigsawUpload, restoring.describe_pieces)
    return json_answer(await _uploads(request).finish(request, MAX_UPLOAD_BYTES, work))


@_routes.post("/api/jigsaw/solve")
async def solve_jigsaw(request: Request) -> Response:
    work = _on_form(request, restoring.Solve, restoring.solve)
    return await _solves(request).stream(request, MAX_UPLOAD_BYTES, work)


@_routes.post("/api/jigsaw/picture")
async def draw_jigsaw(request: Request) -> Response:
    work = _on_form(request, restoring.Drawing, restoring.full_picture)
    picture = await _uploads(request).finish(request, MAX_UPLOAD_BYTES, work)
    return Response(picture, media_type="image/png")


def _solves(request: Request) -> Workers:
    return cast(Workers, request.app.state.solves)


def _uploads(request: Request) -> Workers:
    return cast(Workers, request.app.state.uploads)


def _on_form(
    request: Request, model: type[Form], work: Callable[[Form], Outcome]
) -> Callable[[bytes], Outcome]:
    """Work on a request's body. A large form is slow to read, so the worker does that too."""
    return lambda body: work(model.from_form(request.headers.get("content-type", ""), body))


async def _answer_at_once(request: Request, work: Callable[[bytes], Fields]) -> Response:
    return json_answer(await run_in_threadpool(work, await read_body(request)))


async def _explain(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(error.status_code, error.detail.lower())
        case BusyError():
            return refusal(HTTPStatus.TOO_MANY_REQUESTS, error)
        case TooLargeError():
            return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, error)
        case _:
            return refusal(HTTPStatus.BAD_REQUEST, error)
