"""One cached step of an experiment: what identifies it, and how its artifact is made."""

import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from conspectus.archive.files import list_files
from conspectus.jads.checkpoints import remove_checkpoint
from conspectus.jads.recipe import Watcher
from conspectus.store.artifact import Job, Output, Ref, fingerprint
from conspectus.store.store import Store


@dataclass(frozen=True)
class Bench:
    """Where a step works."""

    store: Store
    key: str
    scratch: Path
    watch: Watcher

    def fetch(self, ref: Ref, name: str) -> Path:
        """A local copy of an artifact."""
        self.store.fetch(ref, self.scratch / name)
        return self.scratch / name

    def model(self, model: Ref | str) -> Path | str:
        """What `from_pretrained` takes, for a stored model or one known by name."""
        return self.fetch(model, model.key) if isinstance(model, Ref) else model


@dataclass(frozen=True)
class Step:
    label: str
    job: Job
    needs: list[Ref]
    make: Callable[[Bench], Output]

    def compute(self, store: Store, watch: Watcher = lambda _: None) -> Ref:
        start = time.perf_counter()
        with tempfile.TemporaryDirectory(prefix="conspectus-jads-") as scratch:
            output = self.make(Bench(store, self.job.key, Path(scratch), watch))
            ref = store.commit(self.job, output, time.perf_counter() - start)
        remove_checkpoint(store, self.job.key)
        return ref


@dataclass(frozen=True)
class Stage:
    """A kind of step. Its function sees nothing but its arguments, and they all go into the key."""

    name: str
    version: int
    make: Callable[..., Output]

    def step(self, label: str, *, stamp: Any = None, unkeyed: Mapping[str, Any] = {}, **arguments: Any) -> Step:
        """`stamp` stands for files outside the store. `unkeyed` arguments cannot change the result."""
        needs = {name: value for name, value in arguments.items() if isinstance(value, Ref)}
        settings = to_jsonable_python({name: arguments[name] for name in arguments if name not in needs})
        inputs = {name: [ref.digest] for name, ref in needs.items()}
        inputs["files"] = [fingerprint(to_jsonable_python(stamp))]
        job = Job(f"jads-{self.name}", self.version, inputs, settings)
        make = partial(self.make, **arguments, **unkeyed)
        return Step(f"{self.name} {label}".strip(), job, list(needs.values()), make)


def model_stamp(*models: Ref | str | None) -> list[Any]:
    """The files of those models that are folders, so that replacing one changes the key."""
    return [list_files([model]) for model in models if isinstance(model, str) and Path(model).is_dir()]
