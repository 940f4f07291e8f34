"""Running a flow from the command line, on the user's Prefect server or on an embedded one."""

import gc
import logging
import os
import signal
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from typing import Any

from conspectus.errors import InputError, RunError
from flows.cli.server import free_port, starting
from flows.cli.terminal import showing_progress
from flows.progress import listener
from tasks.prefect_internals import send_history

_ENVIRONMENT = {
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED": "false",
    # Child processes must not take a tasks.py in the current folder for ours.
    "PYTHONSAFEPATH": "1",
}
_ON_ARTICLES = ("flows.report", "flows.timeline", "flows.compare", "flows.nightly", "flows.backfill")
"""The flows that run a report's stages."""


def launch(entrypoint: str, **parameters: Any) -> Any:
    """Call the flow `module:name` and return its result. Paths among the parameters must be absolute."""
    module, name = entrypoint.split(":")
    with showing_progress(), _prefect_api(module, parameters):
        listener.get()("Prefect", 1, 1)
        if module in _ON_ARTICLES:
            _like_a_helper(parameters["settings"].models.spacy)
        # polars installs a handler under which Ctrl-C does not wake a thread that waits for a task.
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        return getattr(import_module(module), name)(**parameters)


@contextmanager
def prefect_history() -> Iterator[None]:
    """Connect to Prefect in order to delete from it. The embedded server's file is then rid of the deleted rows."""
    embedded = not os.environ.get("PREFECT_API_URL")
    with _prefect_api("flows.purge_history", {}):
        yield
    from prefect.settings import get_current_settings

    if embedded and (database := get_current_settings().home / "prefect.db").exists():
        try:
            with closing(sqlite3.connect(database, timeout=60)) as connection:
                connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            raise RunError(f"{database} could not be compacted ({error})") from None


def places(inputs: Sequence[str], out: str, store: str, *, to_fill: bool = False) -> dict[str, Any]:
    """The `inputs`, `out` and `store` parameters, made absolute and checked before Prefect takes time to start.

    With `to_fill`, the run collects into the first input, which need not exist yet.
    """
    from conspectus.inputs.archive.files import list_files
    from conspectus.store.folder import absolute

    if local := [path for path in inputs[to_fill:] if "://" not in path]:
        list_files(local)
    for flag, path in (("--out", out), ("--store", store)):
        if os.path.isfile(path):  # noqa: PTH113 (it may be a URL)
            raise InputError(f"{flag} {path} is a file; name a folder")
    return {"inputs": [absolute(path) for path in inputs], "out": absolute(out), "store": absolute(store)}


@contextmanager
def _prefect_api(flow_module: str, parameters: Mapping[str, Any]) -> Iterator[None]:
    os.environ.update(_ENVIRONMENT | dict(os.environ))
    if url := os.environ.get("PREFECT_API_URL"):
        _import(flow_module)
        from prefect import get_client

        with get_client(sync_client=True) as client:
            if client.api_healthcheck():
                raise RunError(f"no Prefect server answers at {url}; start it, or unset PREFECT_API_URL")
        yield
        return

    with starting(free_port()) as server:
        os.environ["PREFECT_API_URL"] = server.api
        _import(flow_module)
        if flow_module in _ON_ARTICLES:
            _use_the_wait(flow_module, parameters)
        server.wait()
        try:
            yield
        finally:
            send_history()


def _like_a_helper(spacy: str) -> None:
    """This process may make artifacts itself. A spaCy pipeline of the user's own may need torch."""
    from conspectus.engine.processes import collect_rarely
    from conspectus.models.light_spacy import keep_torch_out
    from conspectus.settings.models import PINNED_PIPELINES

    collect_rarely()
    if spacy in PINNED_PIPELINES:
        keep_torch_out()


def _use_the_wait(flow_module: str, parameters: Mapping[str, Any]) -> None:
    """Start the helpers that will have work, on one core, while the server starts on another."""
    from conspectus.engine.run import Run
    from conspectus.engine.walk import Walk
    from conspectus.inputs.archive.files import list_files
    from conspectus.pipelines.compare import COMPARE
    from conspectus.pipelines.head_start import start_ahead
    from conspectus.pipelines.report.graph import report_graph
    from conspectus.store.store import Store
    from flows.workers import choose_helpers

    inputs, store, settings = parameters["inputs"], parameters["store"], parameters["settings"]
    with suppress(Exception):  # the flow meets the same fault, retries it and reports it
        nightly = settings if flow_module == "flows.nightly" else None
        if helpers := choose_helpers(inputs, store, parameters["workers"], parameters["scheduler"], nightly):
            files = list_files(inputs, skip=[store], out=parameters["out"], stamped=False)
            graph = COMPARE if flow_module == "flows.compare" else report_graph(settings)
            run = Run(Store(store), rerun=parameters["rerun"], helpers=helpers)
            editions = flow_module in ("flows.nightly", "flows.backfill")
            start_ahead(Walk(graph, run, settings, {"files": files}), editions=editions)


def _import(module: str) -> None:
    """Import without the garbage collector, which would scan the new objects over and over."""
    gc.disable()
    import_module(module)
    gc.freeze()
    gc.enable()
    logging.getLogger("EventsWorker").setLevel(logging.ERROR)
