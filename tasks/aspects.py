"""The tasks of the aspects flow."""

from collections.abc import Sequence

from conspectus.archive.files import InputFile
from conspectus.aspects import stages
from conspectus.settings.aspects import AspectSettings
from tasks.cached import Done, Run, cached, stage_task


@stage_task(name="read")
def read(run: Run, settings: AspectSettings, files: Sequence[InputFile]) -> Done:
    return cached(run, *stages.read(files, settings, run.store))


@stage_task(name="embed")
def embed(run: Run, settings: AspectSettings, rows: Done) -> Done:
    return cached(run, *stages.embed(run.store, rows.ref, settings))


@stage_task(name="group")
def group(run: Run, settings: AspectSettings, rows: Done, vectors: Done) -> Done:
    return cached(run, *stages.group(run.store, rows.ref, vectors.ref, settings))


@stage_task(name="describe")
def describe(run: Run, settings: AspectSettings, rows: Done, vectors: Done, groups: Done) -> Done:
    return cached(run, *stages.describe(run.store, rows.ref, vectors.ref, groups.ref, settings))


@stage_task(name="render")
def render(
    run: Run, settings: AspectSettings, rows: Done, vectors: Done, groups: Done, described: Done
) -> Done:
    return cached(run, *stages.render(run.store, rows.ref, vectors.ref, groups.ref, described.ref, settings))
