"""`tilewright play`: serve the app, and open it in the browser."""

import io
import os
import sys
import threading
import webbrowser
from typing import Annotated

from typer import Option

from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import note, show
from tilewright.core.messages import Message
from tilewright.core.results import EXIT_INTERRUPTED

# Browsers keep saved games by address, so the port must be the same on every run.
DEFAULT_PORT = 8415

app = new_app()


def qr_code(link: str) -> str:
    """Return a code for a phone's camera, two rows to a line, to be shown white on black."""
    import segno

    drawn = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawn, border=2, compact=True)
    return drawn.getvalue().rstrip("\n")


@app.command(help=COMMANDS["play"])
def play(
    port: Annotated[
        int, Option(metavar="N", help="The port, or 0 for any. Each has its own saved games.")
    ] = DEFAULT_PORT,
    host: Annotated[
        str,
        Option(metavar="H", help="Use 0.0.0.0 to play on a phone. The link then holds a token."),
    ] = "127.0.0.1",
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    from tilewright.web.server import Server, warm_up  # FastAPI would slow --help down.

    server = Server(host, port)
    link, *other_links = server.links
    show(Message("serving", "Tilewright is at {link}", link=link))
    for other in other_links:
        show(Message("serving_network", "On this network:  {link}", link=other))
    if server.token and sys.stdout.isatty():
        from rich.console import Console

        Console().print(qr_code([*other_links, link][0]), style="bright_white on black")
    note(Message("how_to_stop", "Press Ctrl-C to stop."))
    serving = threading.Thread(target=server.run, daemon=True)
    try:
        serving.start()
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        threading.Thread(target=warm_up, daemon=True).start()
        while serving.is_alive():
            serving.join(timeout=1)  # On Windows, a wait without end does not hear Ctrl-C.
    except KeyboardInterrupt:
        # The server keeps nothing that could be lost, and exit would wait for the compiler.
        os._exit(EXIT_INTERRUPTED)
