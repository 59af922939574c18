"""`tilewright batch`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tilewright.cli import options
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import note, sentences, show, show_json
from tilewright.cli.running import Session
from tilewright.core.messages import Message
from tilewright.core.results import STATUSES
from tilewright.jobs import Summary, run_batch

app = new_app()


@app.command(help=f"{COMMANDS['batch']} Run it again to resume.", no_args_is_help=True)
def batch(
    jobs: Annotated[Path, Argument(metavar="JOBS.jsonl", help="One job a line, as JSON.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="RESULTS.jsonl", help="Gets one line for each job.")
    ],
    workers: Annotated[
        int | None, Option(metavar="N", help="Local processes to use.  [default: one a core]")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Use this Dask scheduler's workers.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    if scheduler:
        logging.disable(logging.ERROR)  # Dask logs tracebacks for failures that we report in words.
    session = Session(as_json)
    summary = session.wait_for(
        lambda: run_batch(jobs, output, workers=workers, scheduler=scheduler)
    )
    if as_json:
        show_json(summary.to_dict())
    else:
        show(_in_words(summary))
    if summary.error:
        note(
            Message(
                "see_errors",
                'The lines of {path} with "status": "error" say what went wrong.',
                path=output,
            )
        )
    session.finish(*(status for status in STATUSES if getattr(summary, status)))


def _in_words(summary: Summary) -> str:
    counts = {
        "solved": summary.solved,
        "unsolvable": summary.unsolvable,
        "gave up": summary.gave_up,
        "with errors": summary.error,
        "still to do": summary.unfinished,
    }
    outcome = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    figures = {"jobs": summary.jobs, "seconds": summary.seconds, "outcome": outcome}
    said = [Message("batch_done", "{jobs:#job} in {seconds:.1f} s: {outcome}.", **figures)]
    if doubts := summary.not_sure:
        said.append(Message("batch_doubts", "Not sure of {count:#result}.", count=doubts))
    if earlier := summary.resumed:
        said.append(Message("batch_resumed", "{count:,} were done before.", count=earlier))
    return sentences(said)
