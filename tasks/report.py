"""The tasks of the report pipeline."""

import time
from collections.abc import Sequence
from functools import partial

from conspectus.archive import catalogue
from conspectus.archive.files import InputFile
from conspectus.editions.output import deliver
from conspectus.pipeline import gather, stage_named, units
from conspectus.settings import Settings
from conspectus.store.artifact import Ref
from conspectus.store.folder import Folder
from tasks.cached import Done, Run, Work, settle, shown, stage_task


@stage_task(name="ingest")
def ingest(run: Run, settings: Settings, files: Sequence[InputFile]) -> Done:
    works = [
        Work(
            catalogue.ingest_job(file, settings),
            make=partial(catalogue.ingest, run.store, file, settings),
            find=partial(catalogue.verified_entry, run.store, file, settings),
        )
        for file in files
    ]
    return shown(settle(run, works))


@stage_task(name="stage")
def compute(
    run: Run, settings: Settings, stage: str, upstream: Sequence[Done], part: str | None = None
) -> Done:
    """Any stage between ingest and publish: on a batch of shards, on one section or on the whole corpus."""
    return shown(_settle_stage(run, settings, stage, upstream, part))


@stage_task(name="publish")
def publish(run: Run, settings: Settings, upstream: Sequence[Done], out: str) -> Done:
    start = time.perf_counter()
    rendered = _settle_stage(run, settings, "publish", upstream, None)
    changed = deliver(run.store, rendered.ref, Folder(out)) or rendered.computed
    fresh: list[Ref] = rendered.refs if changed else []
    return shown(Done("publish", rendered.refs, fresh=fresh, seconds=time.perf_counter() - start))


def _settle_stage(
    run: Run, settings: Settings, name: str, upstream: Sequence[Done], part: str | None
) -> Done:
    stage = stage_named(name)
    refs = gather((done.stage, done.refs) for done in upstream)
    todo = units(stage, refs) if stage.per == "shard" else [(refs, part)]
    return settle(
        run,
        [
            Work(stage.job(given, settings, part), partial(stage.run, run.store, given, settings, part))
            for given, part in todo
        ],
        light=stage.per == "shard",
    )
