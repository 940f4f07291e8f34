"""Results that an edition hands on, so that the next works out only what has changed."""

import re
from typing import Any

import polars as pl

from conspectus.engine.stage import PREVIOUS, Inputs
from conspectus.store.artifact import fingerprint

_SCHEMA = pl.Schema({"key": pl.String(), "value": pl.Binary()})


class Memo:
    """One `memory_*` table. It keeps only what is asked of it, so nothing outlives the articles it came from.

    Another version of the stage, or other settings, find nothing in it.
    """

    def __init__(self, inputs: Inputs, name: str, unit: int | None = None) -> None:
        """Each `unit` of a stage writes a table of its own, and reads those of all."""
        self._name = f"memory_{name}" if unit is None else f"memory_{name}_{unit}"
        self._recipe, self._edition = inputs.recipe, bool(inputs.refs[PREVIOUS])
        self._before: dict[str, bytes] = {}
        for ref in inputs.refs[PREVIOUS]:
            for file in sorted(ref.files):
                if table := re.fullmatch(rf"(memory_{name}(?:_\d+)?)\.parquet", file):
                    self._before.update(inputs.store.table(ref, table[1]).rows())
        self._now: dict[str, bytes] = {}

    def recall(self, question: Any) -> bytes | None:
        """The previous edition's answer to anything that JSON can hold."""
        key = self._key(question)
        if key in self._before:
            self._now[key] = self._before[key]
        return self._before.get(key)

    def keep(self, question: Any, answer: bytes) -> None:
        if self._edition:
            self._now[self._key(question)] = answer

    def tables(self) -> dict[str, pl.DataFrame]:
        """For the stage's output. A report that is no edition has none."""
        rows = sorted(self._now.items())
        return {self._name: pl.DataFrame(rows, _SCHEMA, orient="row")} if self._edition else {}

    def _key(self, question: Any) -> str:
        return fingerprint([self._recipe, question])[:20]
