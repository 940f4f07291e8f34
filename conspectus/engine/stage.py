"""The contract between a stage and whatever runs it."""

import tempfile
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import polars as pl
from pydantic_core import to_jsonable_python
from threadpoolctl import ThreadpoolController

from conspectus.engine.keys import keyed
from conspectus.engine.lookup import rows_by_shard
from conspectus.models.light_spacy import expect_spacy
from conspectus.store.artifact import Job, Output, Ref
from conspectus.store.store import Store

Refs = Mapping[str, Sequence[Ref]]
"""Artifacts by the name of the stage that made them."""
PREVIOUS = "previous"
"""The need that no stage meets: the previous edition."""
_SHARDS_AT_ONCE = 25
_NAMING_SPACY = frozenset({"models", "models.spacy", "recognizer"})
"""A stage that reads none of these settings cannot load a spaCy pipeline."""


@dataclass(frozen=True)
class Inputs:
    """The stored outputs of earlier stages."""

    store: Store
    refs: Refs
    part: Any = None
    """What to work on, such as a file or a group of storylines, for a stage that makes several artifacts."""
    key: str = ""
    """That of the artifact being made."""
    scratch: Path | None = None
    """A folder that lasts until the output is stored."""
    watch: Callable[[Any], None] | None = None
    """To be told of progress."""
    recipe: str = ""
    """A fingerprint of the stage's version and settings."""

    def each(self, stage: str, name: str, columns: Sequence[str] | None = None) -> Iterator[pl.DataFrame]:
        """A table shard by shard, for work that need not hold the corpus in memory."""
        return (self.store.table(ref, name, columns) for ref in self.refs[stage])

    def batches(self, stage: str, name: str, columns: Sequence[str] | None = None) -> Iterator[pl.DataFrame]:
        """The same, many shards at a time: each call to the frame library has a cost of its own."""
        return _batched(self.each(stage, name, columns))

    def batches_of(
        self, records: pl.Series, stage: str, name: str, columns: Sequence[str] | None = None
    ) -> Iterator[pl.DataFrame]:
        """The rows of these records, each from the first shard that has it: two files may hold one record."""
        return _batched(rows_by_shard(self.store, self.refs[stage], name, records, columns))

    def table(self, stage: str, name: str, columns: Sequence[str] | None = None) -> pl.DataFrame:
        """A table over all shards or sections."""
        return pl.concat(self.each(stage, name, columns))

    def rows(
        self, stage: str, name: str, records: pl.Series, columns: Sequence[str] | None = None
    ) -> pl.DataFrame:
        """One row for each of `records`, in that order, from a per-shard table. `record` is always included."""
        wanted = pl.DataFrame({"record": records}, schema={"record": pl.String})
        columns = list(dict.fromkeys(["record", *columns])) if columns else None
        found = pl.concat(self.batches_of(wanted["record"], stage, name, columns))
        return wanted.join(found.unique("record"), on="record", how="left", maintain_order="left")

    def meta(self, stage: str) -> dict[str, Any]:
        return self.refs[stage][0].meta

    def previous(self, name: str) -> pl.DataFrame | None:
        """A `memory_*` table of the previous edition; None for a report or a first edition."""
        for ref in self.refs.get(PREVIOUS, ()):
            if f"{name}.parquet" in ref.files:
                return self.store.table(ref, name)
        return None


@dataclass(frozen=True)
class Known:
    """What a stage is divided into units by."""

    refs: Refs
    made: Mapping[str, Mapping[Any, Ref]]
    """The same artifacts, by the names of their units."""
    given: Mapping[str, Any]


@dataclass(frozen=True)
class Unit:
    """What sets one of a stage's artifacts apart from the others."""

    name: Hashable
    refs: Refs
    label: str = ""
    part: Any = None
    outside: Mapping[str, list[str]] = field(default_factory=dict)
    """For the key: what identifies `part`, and any files outside the store."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """For the key: settings of this unit alone."""


@dataclass(frozen=True)
class Stage:
    """One step of a pipeline."""

    name: str
    version: int
    """Raise it with any change to what `compute` returns: it is part of the key."""
    needs: tuple[str, ...]
    """The stages whose output it reads. "read.texts" is one table of `read`; "previous" is the previous edition."""
    reads: tuple[str, ...]
    """The dotted names of the settings that it reads. It is shown no others."""
    compute: Callable[[Inputs, Any], Output]
    per: str = "run"
    """What it makes one artifact for: the "run", a "shard" of its needs, or what `units` yields."""
    units: Callable[[Known, Any], Iterable[Unit]] | None = None
    gives: Mapping[str, Callable[[Refs, Any], Sequence[Ref]]] = field(default_factory=dict)
    """Further names that later stages may need, and how each follows from the artifacts so far."""
    settles: Callable[[Refs, Any], Any] | None = None
    """The settings for the stages after it, with what the user left open decided from the artifacts so far."""
    holds: Callable[[Ref, Any], Sequence[Ref]] | None = None
    """The other artifacts that one of its own points to, and without which it is made again."""
    checkpoint: Callable[[str], Job] | None = None
    """For a stage that may take days: where it keeps a key's unfinished work. `prune` spares both."""
    prefix: str = ""
    """Before its name in the store, which pipelines share."""
    part_of: str = ""
    """The stage whose work it shares. `--rerun` of that one computes this one too."""
    coarse: bool = False
    """Its units are few and long, so they start early: short ones fill the time until the last has ended."""
    one_thread: bool = True
    """Sums taken by several threads round differently, and on small matrices the others only spin."""

    @property
    def stored(self) -> str:
        return self.prefix + self.name

    @property
    def upstream(self) -> list[str]:
        """Its needs, without the names of tables."""
        return list(dict.fromkeys(need.partition(".")[0] for need in self.needs))

    def works(self, known: Known, settings: Any) -> list["Work"]:
        refs, values = self.shown(known.refs), keyed(self._read(settings))
        if self.units:
            made = {name: known.made[name] for name in self.upstream if name in known.made}
            units = self.units(Known(refs, made, known.given), settings)
        else:
            units = _UNITS[self.per](refs)
        # Many units may read all shards, and each fingerprint is a hash.
        prints = {id(ref): ref.fingerprint for found in refs.values() for ref in found}
        return [Work(self, unit, settings, self._job(unit, values, prints)) for unit in units]

    def run(self, store: Store, refs: Refs, settings: Any, part: Any = None) -> Output:
        """One output, which is not stored."""
        return self.output(Inputs(store, self.shown(refs), part), settings)

    def output(self, inputs: Inputs, settings: Any) -> Output:
        """Compute from the declared settings alone, so that none can bypass the key."""
        shown = SimpleNamespace()
        for name, value in self._read(settings).items():
            *parents, last = name.split(".")
            holder = shown
            for parent in parents:
                holder = vars(holder).setdefault(parent, SimpleNamespace())
            setattr(holder, last, value)
        if _NAMING_SPACY.intersection(self.reads):
            expect_spacy()
        if not self.one_thread:
            return self.compute(inputs, shown)
        with _thread_pools().limit(limits=1, user_api="blas"):
            return self.compute(inputs, shown)

    def _read(self, settings: Any) -> dict[str, Any]:
        return {name: reduce(getattr, name.split("."), settings) for name in self.reads}

    def shown(self, refs: Refs) -> Refs:
        """What it may see of the artifacts so far."""
        shown = {name: refs.get(name, ()) for name in self.upstream}
        for name in shown.keys() - set(self.needs):
            tables = [need.partition(".")[2] for need in self.needs if need.startswith(f"{name}.")]
            shown[name] = [ref.only(tables) for ref in shown[name]]
        return shown

    def _job(self, unit: Unit, values: dict[str, Any], prints: Mapping[int, str]) -> Job:
        inputs = {
            name: [prints.get(id(ref)) or ref.fingerprint for ref in refs] for name, refs in unit.refs.items()
        }
        settings = values | to_jsonable_python(unit.values)
        return Job(self.stored, self.version, inputs | dict(unit.outside), settings)


@dataclass(frozen=True)
class Work:
    """One artifact to find or make."""

    stage: Stage
    unit: Unit
    settings: Any
    job: Job

    @property
    def claims(self) -> list[Job]:
        return [self.job, self.stage.checkpoint(self.job.key)] if self.stage.checkpoint else [self.job]

    def find(self, store: Store) -> Ref | None:
        """The artifact, unless it is missing or damaged."""
        ref = store.verified(self.job)
        return ref if ref and all(map(store.intact, self.held_by(ref))) else None

    def held_by(self, ref: Ref) -> Sequence[Ref]:
        """The other artifacts that this run needs along with its own."""
        return self.stage.holds(ref, self.settings) if self.stage.holds else ()

    def make(self, store: Store, watch: Callable[[Any], None] | None = None) -> Ref:
        with tempfile.TemporaryDirectory(prefix="conspectus-") as scratch:
            recipe = replace(self.job, inputs={}).key
            inputs = Inputs(store, self.unit.refs, self.unit.part, self.job.key, Path(scratch), watch, recipe)
            return store.compute(self.job, lambda: self.stage.output(inputs, self.settings))

    def drop_checkpoint(self, store: Store) -> None:
        for job in self.claims[1:]:
            # The result is made, and `prune` reports a store that refuses deletes.
            with suppress(PermissionError):
                store.artifacts.remove(f"{job.stage}/{job.key}")


def numbered_units(refs: Refs, noun: str, count: int) -> Iterator[Unit]:
    """So many units that see the same artifacts. The `part` of each is its number from 0, and the count."""
    for nth in range(count):
        label = f"{noun} {nth + 1} of {count}" if count > 1 else ""
        yield Unit(nth, refs, label, (nth, count), {"part": [str(nth), str(count)]})


def _batched(shards: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    while batch := list(islice(shards, _SHARDS_AT_ONCE)):
        yield pl.concat(batch)


@cache
def _thread_pools() -> ThreadpoolController:
    import_module("scipy.linalg")  # only a BLAS that is loaded can be limited
    return ThreadpoolController()


def _shards(refs: Refs) -> Iterator[Unit]:
    for n, aligned in enumerate(zip(*refs.values(), strict=True)):
        yield Unit(n, {name: [ref] for name, ref in zip(refs, aligned, strict=True)})


_UNITS: dict[str, Callable[[Refs], Iterable[Unit]]] = {
    "run": lambda refs: [Unit(0, refs)],
    "shard": _shards,
}
