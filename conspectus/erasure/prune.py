"""Deleting the artifacts that nothing has used for a while."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta

from conspectus.erasure.pruned_shards import leave_stand_in, stand_in
from conspectus.inputs.archive.catalogue import Shard, shards_of
from conspectus.pipelines.aspects import ASPECTS
from conspectus.pipelines.jads import JADS
from conspectus.pipelines.report import ingest
from conspectus.pipelines.sweep import SWEEP
from conspectus.store.artifact import Job, Manifest, Ref
from conspectus.store.inventory import Held, inventory
from conspectus.store.runs import claims, cleaning, records
from conspectus.store.store import Store

# These can take days to make again, so they go only on request.
_TRAINED = {
    name
    for stage in (*SWEEP, *ASPECTS, *JADS)
    if stage.checkpoint
    for name in (stage.stored, stage.checkpoint("").stage)
}


def prunable(store: Store, keep: timedelta, *, models: bool = False) -> list[Held]:
    """The artifacts that no running flow needs and that no run has made or used within `keep`."""
    return _sorted_out(store, keep, models)[0]


def prune(store: Store, keep: timedelta, *, models: bool = False) -> list[Held]:
    """Delete what is `prunable`, and the records of older runs.

    A file that is still in use keeps its entry, so it is read again only by a run that needs one of its pruned shards.
    """
    with cleaning(store):
        doomed, listed = _sorted_out(store, keep, models)
        # Those that leave a stand-in come last, since a full store has no room for one.
        for held in sorted(doomed, key=lambda held: held.name in listed):
            if held.name in listed:
                leave_stand_in(store, listed[held.name])
            store.artifacts.remove(held.name)
        for run in records(store):
            if not run.live and run.seen < datetime.now(UTC) - keep:
                store.folder.remove(f"runs/{run.id}")
    return doomed


def _sorted_out(store: Store, keep: timedelta, models: bool) -> tuple[list[Held], dict[str, Ref]]:
    """The artifacts that may go, and by name the shards of the entries that stay."""
    artifacts = inventory(store)
    runs, cutoff = records(store), datetime.now(UTC) - keep
    live = [run for run in runs if run.live]
    used = {name for run in runs if run.live or run.seen >= cutoff for name in claims(store, run.id)}
    cutoff = min([cutoff, *(run.started for run in live)])
    made = {held.name for held in artifacts if held.manifest and held.manifest.created >= cutoff}
    needed = used | made
    entries: list[Manifest] = [
        held.manifest
        for held in artifacts
        if held.stage == "ingest" and held.manifest and held.name in needed
    ]
    listed: dict[str, Ref] = {}
    whole: set[str] = set()
    for entry in entries:
        shards = shards_of(entry.ref)
        listed |= {_name(shard.ref): shard.ref for shard in shards}
        needed.difference_update(_behind(shards, used))
        # An earlier release's entry may lack fingerprints, which `purge` then takes from the text.
        if entry.version != ingest.STAGE.version:
            whole.update(_name(shard.ref) for shard in shards)
    needed |= whole | {_name(stand_in(shard)) for shard in listed.values()}
    needed |= {held.name for held in artifacts if held.stage in _TRAINED and (live or not models)}
    if live:
        # A running task may be writing any of these, under a key that it could not claim beforehand.
        needed |= {
            held.name for held in artifacts if not held.manifest or held.stage in ("shard", "previous")
        }
    return [held for held in artifacts if held.name not in needed], listed


def _behind(shards: Sequence[Shard], used: set[str]) -> Iterator[str]:
    """Those of a file's shards that end before the used ones begin. A file that grows has them all made anew."""
    begun = min(
        (shard.first for shard in shards if shard.first and _name(shard.ref) in used), default=date.min
    )
    return (_name(shard.ref) for shard in shards if shard.last and shard.last < begun)


def _name(artifact: Job | Ref) -> str:
    return f"{artifact.stage}/{artifact.key}"
