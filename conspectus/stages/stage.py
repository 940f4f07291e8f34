"""The contract between a stage and whatever runs it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from importlib import import_module
from itertools import islice
from types import SimpleNamespace
from typing import Any, Literal, cast

import polars as pl
from pydantic_core import to_jsonable_python
from threadpoolctl import threadpool_limits

from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output, Ref
from conspectus.store.store import Store

Refs = Mapping[str, Sequence[Ref]]
"""Artifacts by the name of the stage that made them."""


@dataclass(frozen=True)
class Inputs:
    """The stored outputs of earlier stages."""

    store: Store
    refs: Refs
    part: str | None = None
    """The top-level section to work on, for a stage that runs once per section."""

    def each(self, stage: str, name: str, columns: Sequence[str] | None = None) -> Iterator[pl.DataFrame]:
        """A table shard by shard, for work that need not hold the corpus in memory."""
        return (self.store.table(ref, name, columns) for ref in self.refs[stage])

    def table(self, stage: str, name: str, columns: Sequence[str] | None = None) -> pl.DataFrame:
        """A table over all shards or sections."""
        return pl.concat(self.each(stage, name, columns))

    def rows(
        self, stage: str, name: str, records: pl.Series, columns: Sequence[str] | None = None
    ) -> pl.DataFrame:
        """One row for each of `records`, in that order, from a per-shard table. `record` is always included."""
        wanted = pl.DataFrame({"record": records}, schema={"record": pl.String})
        columns = list(dict.fromkeys(["record", *columns])) if columns else None
        shards, parts = self.each(stage, name, columns), []
        # Each join hashes all the wanted records, so it takes many shards at a time.
        while batch := list(islice(shards, 40)):
            parts.append(pl.concat(batch).join(wanted, on="record", how="semi"))
        found = pl.concat(parts)
        return wanted.join(found.unique("record"), on="record", how="left", maintain_order="left")

    def meta(self, stage: str) -> dict[str, Any]:
        return self.refs[stage][0].meta

    def previous(self, name: str) -> pl.DataFrame | None:
        """A `memory_*` table of the previous edition; None for a report or a first edition."""
        for ref in self.refs.get("previous", ()):
            if f"{name}.parquet" in ref.files:
                return self.store.table(ref, name)
        return None


@dataclass(frozen=True)
class Stage:
    """One step of the report pipeline."""

    name: str
    version: int
    """Raise it with any change to what `compute` returns: it is part of the key."""
    needs: tuple[str, ...]
    """The stages whose output it reads; "previous" is the previous edition."""
    reads: tuple[str, ...]
    """The dotted names of the settings that it reads. It is shown no others."""
    compute: Callable[[Inputs, Settings], Output]
    per: Literal["run", "shard", "section"] = "run"

    def read_settings(self, settings: Settings) -> dict[str, Any]:
        return {name: reduce(getattr, name.split("."), settings) for name in self.reads}

    def job(self, refs: Refs, settings: Settings, part: str | None = None) -> Job:
        inputs = {name: [ref.digest for ref in refs.get(name, ())] for name in self.needs}
        if part is not None:
            inputs["part"] = [part]
        return Job(self.name, self.version, inputs, to_jsonable_python(self.read_settings(settings)))

    def run(self, store: Store, refs: Refs, settings: Settings, part: str | None = None) -> Output:
        """Compute from the declared inputs and settings alone, so that nothing can bypass the key."""
        shown = SimpleNamespace()
        for name, value in self.read_settings(settings).items():
            *parents, last = name.split(".")
            holder = shown
            for parent in parents:
                holder = vars(holder).setdefault(parent, SimpleNamespace())
            setattr(holder, last, value)
        inputs = Inputs(store, {name: refs.get(name, ()) for name in self.needs}, part)
        # Sums taken by several threads round differently, and on matrices this small the others only spin.
        import_module("scipy.linalg")  # only a BLAS that is loaded can be limited
        with threadpool_limits(1, "blas"):
            return self.compute(inputs, cast(Settings, shown))
