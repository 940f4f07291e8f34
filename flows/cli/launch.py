"""Running a flow from the command line, on the user's Prefect server or on an embedded one."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from conspectus.errors import InputError, RunError
from flows.cli.terminal import showing_progress

# With its defaults the embedded server loses task history and prints tracebacks when it stops.
_ENVIRONMENT = {
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "500",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    "PREFECT_SERVER_LOGGING_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED": "false",
    # Child processes must not take a tasks.py in the current folder for ours.
    "PYTHONSAFEPATH": "1",
}
_START_SECONDS = 240


def launch(entrypoint: str, **parameters: Any) -> Any:
    """Call the flow `module:name` and return its result. Paths among the parameters must be absolute."""
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    with showing_progress(), _prefect_api():
        module, name = entrypoint.split(":")
        return getattr(import_module(module), name)(**parameters)


def places(inputs: Sequence[str], out: str, store: str) -> dict[str, Any]:
    """The `inputs`, `out` and `store` parameters, made absolute and checked before Prefect takes time to start."""
    from conspectus.archive.files import list_files
    from conspectus.store.folder import absolute

    if local := [path for path in inputs if "://" not in path]:
        list_files(local)
    for flag, path in (("--out", out), ("--store", store)):
        if os.path.isfile(path):  # noqa: PTH113 (it may be a URL)
            raise InputError(f"{flag} {path} is a file; name a folder")
    return {"inputs": [absolute(path) for path in inputs], "out": absolute(out), "store": absolute(store)}


@contextmanager
def _prefect_api() -> Iterator[None]:
    from filelock import FileLock
    from prefect.client.orchestration import get_client
    from prefect.settings import PREFECT_API_URL, get_current_settings, temporary_settings

    logging.getLogger("EventsWorker").setLevel(logging.ERROR)
    settings = get_current_settings()
    if settings.api.url:
        with get_client(sync_client=True) as client:
            if client.api_healthcheck():
                raise RunError(
                    f"no Prefect server answers at {settings.api.url}; start it, or unset PREFECT_API_URL"
                )
        yield
        return

    # Started here and passed on, or each Dask worker would start a server of its own.
    from prefect.server.api.server import SubprocessASGIServer

    server = SubprocessASGIServer()
    settings.home.mkdir(parents=True, exist_ok=True)
    with FileLock(settings.home / "conspectus.lock"):  # two servers cannot create one database at once
        server.start(timeout=_START_SECONDS)
    with temporary_settings({PREFECT_API_URL: server.api_url}):
        yield
