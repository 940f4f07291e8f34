"""The embedded Prefect server, run as `python -m flows.cli.embedded PORT`, and with `ui` after it for `serve`.

Prefect's own ephemeral server cannot start until Prefect has been imported, outlives a killed run, and is
started again by every Dask worker. This one starts alongside the imports and stops when its stdin closes.
"""

import gc
import os
import sys
import threading
from types import FrameType

# With its defaults the server loses task history and prints tracebacks when it stops.
_ENVIRONMENT = {
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "500",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    "PREFECT_SERVER_UI_ENABLED": "false",
    # Block types take a second to register. The memo would tell a later server that they had been.
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_MEMOIZE_BLOCK_AUTO_REGISTRATION": "false",
}


def main(port: int, *, ui: bool) -> None:
    os.environ.update({} if ui else _ENVIRONMENT)
    gc.disable()  # start-up makes millions of objects and frees none

    import uvicorn
    from filelock import FileLock
    from prefect.settings import get_current_settings

    from tasks.prefect_internals import server_app

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            """Ctrl-C reaches the whole process group, and the run needs its server to record how it ended."""
            if not self.started:
                super().handle_exit(sig, frame)

    home = get_current_settings().home
    home.mkdir(parents=True, exist_ok=True)
    # Without a limit, an open tab of the UI would keep the server from stopping.
    app = server_app(ephemeral=not ui)
    server = Server(uvicorn.Config(app, "127.0.0.1", port, log_level="error", timeout_graceful_shutdown=5))
    lock = FileLock(home / "conspectus.lock", thread_local=False)

    def attend() -> None:
        while not server.started:
            threading.Event().wait(0.02)
        lock.release()
        gc.freeze()
        gc.set_threshold(100_000)  # each route is built when it is first asked for
        gc.enable()
        sys.stdin.read()
        server.should_exit = True

    lock.acquire()  # two servers cannot create one database at once
    threading.Thread(target=attend, daemon=True).start()
    server.run()
    os._exit(0)  # nothing is left to save, and tearing the interpreter down takes a second


if __name__ == "__main__":
    main(int(sys.argv[1]), ui=sys.argv[2:] == ["ui"])
