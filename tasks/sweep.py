"""The tasks that a sweep adds to those of the report."""

from collections.abc import Sequence
from functools import partial

from conspectus.pipeline import gather
from conspectus.settings import Settings
from conspectus.stages.stage import Stage
from tasks.cached import Done, Run, cached, stage_task


@stage_task(name="measure")
def measure(run: Run, settings: Settings, stage: Stage, upstream: Sequence[Done]) -> Done:
    """The corpus's profile, or one report's measures against it."""
    refs = gather((done.stage, done.refs) for done in upstream)
    return cached(run, stage.job(refs, settings), partial(stage.run, run.store, refs, settings))
