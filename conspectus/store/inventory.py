"""Listing, verifying and pruning a store."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from conspectus.store.artifact import Manifest
from conspectus.store.runs import claims, cleaning, records
from conspectus.store.store import MANIFEST, Store

# These can take days to make again, so they go only on request.
_TRAINED = ("jads-train", "jads-pre-train", "jads-checkpoint")


@dataclass(frozen=True)
class Held:
    """An artifact's folder."""

    stage: str
    key: str
    files: dict[str, int]
    """The size of each file in it."""
    manifest: Manifest | None
    """None if it is damaged, or the artifact was never finished."""

    @property
    def name(self) -> str:
        return f"{self.stage}/{self.key}"

    @property
    def size(self) -> int:
        return sum(self.files.values())


def inventory(store: Store) -> list[Held]:
    folders: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for path, size in store.artifacts.sizes().items():
        if path.count("/") >= 2:
            stage, key, name = path.split("/", 2)
            folders[stage, key][name] = size
    return [
        Held(stage, key, files, store.manifest(stage, key)) for (stage, key), files in sorted(folders.items())
    ]


def damaged(store: Store, held: Held) -> bool:
    """An artifact that a killed run left without a manifest is unfinished, not damaged."""
    return not store.intact(held.manifest.ref) if held.manifest else MANIFEST in held.files


def prunable(store: Store, keep: timedelta, *, models: bool = False) -> list[Held]:
    """The artifacts that no running flow needs and that no run has made or used within `keep`."""
    artifacts = inventory(store)
    runs, cutoff = records(store), datetime.now(UTC) - keep
    live = [run for run in runs if run.live]
    needed = {name for run in runs if run.live or run.seen >= cutoff for name in claims(store, run.id)}
    cutoff = min([cutoff, *(run.started for run in live)])
    needed |= {held.name for held in artifacts if held.manifest and held.manifest.created >= cutoff}
    needed |= {held.name for held in artifacts if held.stage in _TRAINED and (live or not models)}
    for held in artifacts:
        if held.stage == "ingest" and held.manifest and held.name in needed:
            needed |= {f"shard/{shard['ref']['key']}" for shard in held.manifest.ref.meta["shards"]}
        # A running task may be writing any of these, under a key that it could not claim beforehand.
        if live and (held.manifest is None or held.stage in ("shard", "previous")):
            needed.add(held.name)
    return [held for held in artifacts if held.name not in needed]


def prune(store: Store, keep: timedelta, *, models: bool = False) -> list[Held]:
    """Delete what is `prunable`, and the records of older runs."""
    with cleaning(store):
        doomed = prunable(store, keep, models=models)
        for held in doomed:
            store.artifacts.remove(held.name)
        for run in records(store):
            if not run.live and run.seen < datetime.now(UTC) - keep:
                store.folder.remove(f"runs/{run.id}")
    return doomed
