"""`tilewright site`: write the games as a folder for a static host."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import show
from tilewright.core.files import MEGABYTE
from tilewright.core.messages import Message

app = new_app()


@app.command(help=COMMANDS.get("site"))
def site(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    picture: Annotated[
        list[Path] | None,
        Option(metavar="IMAGE", help="A picture of your own to play with. It may be repeated."),
    ] = None,
) -> None:
    from tilewright.web.site import write_site  # Pillow would slow --help down.

    size = write_site(folder, picture or ())
    show(
        Message(
            "wrote_site",
            "Wrote {path} ({megabytes:.1f} MB). Any static host can serve it, at any path.",
            path=folder,
            megabytes=size / MEGABYTE,
        )
    )
