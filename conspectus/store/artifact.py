"""What a stage is asked to make, what it makes, and the reference that tasks pass on."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import polars as pl
from pydantic import AwareDatetime, BaseModel, Field

FORMAT = 1


def fingerprint(value: Any) -> str:
    """A short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]


def checksum(content: bytes | Path) -> str:
    """The SHA-256 of a file's content, or of a local file."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class Job:
    """All that decides an artifact's content, and so its key."""

    stage: str
    version: int
    inputs: dict[str, list[str]] = field(default_factory=dict)
    """The fingerprints of the artifacts that it reads, or whatever else identifies an input."""
    settings: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def key(self) -> str:
        return fingerprint([self.stage, self.version, self.inputs, self.settings])


@dataclass(frozen=True)
class Output:
    """A stage's result. Tables become `<name>.parquet`; `meta` is a little JSON that travels with the Ref."""

    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    files: dict[str, bytes | Path] = field(default_factory=dict)
    meta: dict[str, Any] = field(default_factory=dict)
    items: int = 0
    """How many articles (or samples) were worked on."""
    unchanged: dict[str, "Ref"] = field(default_factory=dict)
    """Further files, each with the artifact that already holds it under this name."""


class Ref(BaseModel, frozen=True):
    """A stored artifact."""

    stage: str
    key: str
    files: dict[str, str]
    """The checksum of each file."""
    meta: dict[str, Any]
    items: int
    seconds: float
    """What it took to compute, whenever that was."""

    @property
    def fingerprint(self) -> str:
        """Names the content alone, so a stage that repeats its result leaves later stages cached."""
        return fingerprint([self.files, self.meta])

    def only(self, tables: Sequence[str]) -> "Ref":
        """The artifact as if it held nothing but these tables."""
        files = {f"{name}.parquet": self.files[f"{name}.parquet"] for name in tables}
        return self.model_copy(update={"files": files, "meta": {}})


class Manifest(BaseModel):
    """Written after the data: without it an artifact does not exist."""

    format: Literal[1] = 1
    ref: Ref
    fingerprint: str = Field(alias="digest")
    created: AwareDatetime
    version: int
    inputs: dict[str, list[str]]
    settings: dict[str, Any]
