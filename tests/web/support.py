"""A server on a free loopback port, and the requests that tests make of it."""

import json
import threading
import time
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from tilewright.artwork import paint
from tilewright.core.pictures import encode_picture, read_picture, to_rgb
from tilewright.web.pictures import as_jpeg
from tilewright.web.server import Server

# The first solve of each kind compiles its kernels, perhaps on a busy machine.
PATIENCE_SECONDS = 180


@contextmanager
def serving(port=0, host="127.0.0.1"):
    server = Server(host, port)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join(PATIENCE_SECONDS)


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """A plain file server."""
    handler = partial(QuietFiles, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def remembering(work, what_matters):
    """The same work on a request, done only once for requests that are alike."""
    answers = {}

    def answer(request):
        if (key := repr(what_matters(request))) not in answers:
            answers[key] = work(request)
        return answers[key]

    return answer


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def upload(files, **fields):
    """The keywords for posting (name, bytes) pairs and other fields. A field of bytes is a file."""
    parts = [("file", file) for file in files]
    parts += [(name, value) for name, value in fields.items() if isinstance(value, bytes)]
    texts = {name: json.dumps(v) for name, v in fields.items() if not isinstance(v, bytes)}
    return {"files": parts, "data": texts}


def last_line(response):
    return json.loads(response.text.splitlines()[-1])


_painted = cache(paint)


def scene(width=384, height=256):
    return _painted("balloons", width, height).copy()


@cache
def small_artwork(_name):
    """Stands in for the built-in pictures, which are slow to paint, and for a browser to crop."""
    return as_jpeg(scene(), (192, 192))


def plain(colour, format_name="PNG"):
    return encode_picture(np.full((40, 60, 3), colour, np.uint8), format_name)


def same_picture(data, pixels):
    return np.array_equal(to_rgb(read_picture(data)), pixels)
