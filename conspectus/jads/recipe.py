"""What a training run is given, and what it reports as it goes."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel

from conspectus.jads.tokens import Limits
from conspectus.settings.jads import Train


class Recipe(BaseModel, frozen=True):
    """All that a training process needs. `folder` holds start/, train.parquet and validation.parquet."""

    folder: Path
    store: str
    key: str
    """The key of the model being trained, under which its checkpoint is kept."""
    seed: int
    limits: Limits
    train: Train


class Point(BaseModel, frozen=True):
    """One point of the learning curve."""

    step: int
    loss: float | None = None
    rouge: float | None = None
    """The mean of the four ROUGE scores on the validation mixtures, at a checkpoint."""


class Progress(BaseModel, frozen=True):
    step: int
    steps: int
    curve: list[Point]

    @property
    def validated(self) -> bool:
        """Whether this step's checkpoint has just been stored."""
        return bool(self.curve) and self.curve[-1].step == self.step and self.curve[-1].rouge is not None


Watcher = Callable[[Progress], None]
