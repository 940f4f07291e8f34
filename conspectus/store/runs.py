"""What runs tell the store about themselves, so that cleaning it takes nothing that they need.

A run claims keys and then checks that no clean-up is under way. A clean-up announces itself and then reads the
claims. Whichever comes second sees the other.
"""

import json
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from conspectus.store.artifact import FORMAT, Job, Ref
from conspectus.store.heartbeat import beating
from conspectus.store.store import Store

_BEAT_SECONDS = 20
SILENCE = timedelta(minutes=2)
"""A run that has been silent this long is taken to have been killed."""
_CLEANUP = "cleanup.json"


def _now() -> datetime:
    return datetime.now(UTC)


class RunRecord(BaseModel):
    format: Literal[1] = 1
    id: str
    inputs: list[str] = []
    settings: dict[str, Any] = {}
    started: AwareDatetime = Field(default_factory=_now)
    seen: AwareDatetime = Field(default_factory=_now)
    ended: bool = False

    @property
    def live(self) -> bool:
        return not self.ended and _now() - self.seen < SILENCE


def running(store: Store, record: RunRecord) -> AbstractContextManager[None]:
    """Keep a run's record alive."""
    return _kept_alive(store, f"runs/{record.id}/record.json", record)


def cleaning(store: Store) -> AbstractContextManager[None]:
    """Hold back tasks that are about to start, while artifacts are deleted."""
    return _kept_alive(store, _CLEANUP, RunRecord(id="cleanup"))


def claim(store: Store, run: str, artifacts: Iterable[Job | Ref]) -> None:
    """Declare that a run uses these artifacts."""
    keys = [f"{one.stage}/{one.key}" for one in artifacts]
    store.folder.write(
        f"runs/{run}/claims/{uuid.uuid4().hex}.json", json.dumps({"format": FORMAT, "keys": keys}).encode()
    )
    while (cleanup := _read(store, _CLEANUP)) and cleanup.live:
        time.sleep(0.5)


def renew(store: Store, run: str) -> None:
    """Note that what an ended run claimed has been used again."""
    name = f"runs/{run}/record.json"
    if (record := _read(store, name)) and not record.live:
        renewed = record.model_copy(update={"seen": _now(), "ended": True})
        store.folder.write(name, renewed.model_dump_json().encode())


def claims(store: Store, run: str) -> set[str]:
    """The `<stage>/<key>` of each artifact that a run has claimed."""
    folder = store.folder / f"runs/{run}/claims"
    keys: set[str] = set()
    for name in folder.names():
        with suppress(ValueError):  # still being written, so its task has yet to look for a clean-up
            keys.update(json.loads(folder.read(name) or b"")["keys"])
    return keys


def records(store: Store) -> list[RunRecord]:
    """The runs that the store knows, latest first."""
    found = (_read(store, f"runs/{name}/record.json") for name in (store.folder / "runs").names())
    return sorted(filter(None, found), key=lambda record: record.seen, reverse=True)


def _read(store: Store, name: str) -> RunRecord | None:
    try:
        return RunRecord.model_validate_json(store.folder.read(name) or b"")
    except ValidationError:
        return None


@contextmanager
def _kept_alive(store: Store, name: str, record: RunRecord) -> Iterator[None]:
    def write(ended: bool = False) -> None:
        store.folder.write(
            name, record.model_copy(update={"seen": _now(), "ended": ended}).model_dump_json().encode()
        )

    write()
    try:
        with beating(_BEAT_SECONDS, write):
            yield
    finally:
        with suppress(Exception):  # the record then ends by its silence
            write(ended=True)
