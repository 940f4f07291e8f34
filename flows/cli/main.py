"""The `conspectus` command."""

import atexit
import gc
import sys

import typer

from conspectus.errors import InputError, RunError
from conspectus.store.io_errors import fault_message, is_storage_fault
from flows.cli import (
    ask,
    aspects,
    collect,
    compare,
    editions,
    evaluate,
    jads,
    pool,
    read,
    report,
    serve,
    store,
    sweep,
)
from flows.cli.terminal import stderr

app = typer.Typer(
    help="One cited overview report from thousands of news articles.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    report.demo,
    report.report,
    report.timeline,
    ask.ask,
    compare.compare,
    collect.collect,
    read.read,
    editions.nightly,
    editions.backfill,
    serve.serve,
    pool.recover,
    pool.redeploy,
    evaluate.evaluate,
    sweep.sweep,
    aspects.aspects,
):
    app.command()(command)
app.add_typer(jads.app, name="jads")
app.add_typer(store.app, name="store")


def main() -> None:
    """Exit status 2 means bad input or settings, and 1 a failed run. Only a defect prints a traceback."""
    atexit.register(gc.freeze)  # or Python would search every library and model for cycles as it ends
    try:
        app()
    except (InputError, RunError) as error:
        stderr.print(f"Error: {error}", style="red")
        sys.exit(2 if isinstance(error, InputError) else 1)
    except Exception as error:
        if not is_storage_fault(error):
            raise
        stderr.print(
            f"Error: {fault_message(error)}\n"
            "Finished stages are kept; once it is put right, run the same command again.",
            style="red",
        )
        sys.exit(1)


if __name__ == "__main__":
    main()
