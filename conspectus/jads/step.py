"""One cached step of an experiment: what identifies it, and how its artifact is made."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from conspectus.archive.files import list_files
from conspectus.errors import InputError
from conspectus.jads.checkpoints import remove_checkpoint
from conspectus.jads.recipe import Progress, Watcher
from conspectus.store.artifact import Job, Output, Ref, fingerprint
from conspectus.store.store import Store

STAGES = ("check", "load", "mix", "start", "pre-train", "train", "cluster", "generate", "score", "publish")
_PREFIX = "jads-"


@dataclass(frozen=True)
class Bench:
    """Where a step works."""

    store: Store
    key: str
    scratch: Path
    watch: Watcher

    def advance(self, done: int, total: int) -> None:
        self.watch(Progress(step=done, steps=total, curve=[]))

    def fetch(self, ref: Ref, name: str) -> Path:
        """A local copy of an artifact."""
        self.store.fetch(ref, self.scratch / name)
        return self.scratch / name

    def model(self, model: Ref | str) -> Path | str:
        """What `from_pretrained` takes, for a stored model or one known by name."""
        return self.fetch(model, model.key) if isinstance(model, Ref) else model


@dataclass(frozen=True)
class Step:
    stage: str
    label: str
    job: Job
    needs: list[Ref]
    make: Callable[[Bench], Output]

    @property
    def trains(self) -> bool:
        return self.stage in ("pre-train", "train")

    @contextmanager
    def bench(self, store: Store, watch: Watcher = lambda _: None) -> Iterator[Bench]:
        """Make and commit the output inside, as its files lie in the scratch folder."""
        with tempfile.TemporaryDirectory(prefix="conspectus-jads-") as scratch:
            yield Bench(store, self.job.key, Path(scratch), watch)
        remove_checkpoint(store, self.job.key)


@dataclass(frozen=True)
class Stage:
    """A kind of step. Its function sees nothing but its arguments, and they all go into the key."""

    name: str
    version: int
    make: Callable[..., Output]

    def step(
        self, label: str, *, stamp: Any = None, unkeyed: Mapping[str, Any] = {}, **arguments: Any
    ) -> Step:
        """`stamp` stands for files outside the store. `unkeyed` arguments cannot change the result."""
        needs = {name: refs for name, value in arguments.items() if (refs := _refs(value))}
        settings = to_jsonable_python({name: arguments[name] for name in arguments if name not in needs})
        inputs = {name: [ref.digest for ref in refs] for name, refs in needs.items()}
        inputs["files"] = [fingerprint(to_jsonable_python(stamp))]
        job = Job(_PREFIX + self.name, self.version, inputs, settings)
        make = partial(self.make, **arguments, **unkeyed)
        return Step(self.name, label, job, [ref for refs in needs.values() for ref in refs], make)


def stored_stages(names: Sequence[str]) -> list[str]:
    """The store's names for the stages that --rerun names."""
    if unknown := [name for name in names if name not in STAGES]:
        raise InputError(f"--rerun {unknown[0]}: no such stage; choose from {', '.join(STAGES)}")
    return [_PREFIX + name for name in names]


def _refs(argument: Any) -> list[Ref]:
    return [one for one in (argument if isinstance(argument, list) else [argument]) if isinstance(one, Ref)]


def run_here(store: Store, steps: Sequence[Step], watch: Watcher = lambda _: None) -> list[Ref]:
    """Find or compute each step's artifact in this process, with no orchestrator."""
    refs = []
    for step in steps:
        with step.bench(store, watch) as bench:
            refs.append(store.verified(step.job) or store.compute(step.job, partial(step.make, bench)))
    return refs


def model_stamp(*models: Ref | str | None) -> list[Any]:
    """The files of those models that are folders, so that replacing one changes the key."""
    return [list_files([model]) for model in models if isinstance(model, str) and Path(model).is_dir()]
