"""The aspects flow: unconnected texts in, their aspects out."""

from typing import Any

from conspectus.aspects.checks import check_settings
from conspectus.engine.walk import Walk
from conspectus.inputs.archive.destinations import register
from conspectus.inputs.archive.files import list_files
from conspectus.pipelines.aspects import aspects_graph
from conspectus.pipelines.consulting import assisted, check_assistant
from conspectus.report.wording import percent
from conspectus.series.output import deliver, for_readers, write_record
from conspectus.settings.aspects import AspectSettings
from conspectus.store.folder import Folder
from flows.artifacts import files_of, show_location, show_problems, show_table
from flows.definition import conspectus_flow
from flows.destination import own_folder
from flows.parameters import (
    DEFAULT_STORE,
    REPLACE,
    InputPaths,
    OutPath,
    Replace,
    Rerun,
    Scheduler,
    StorePath,
    Workers,
)
from flows.runtime import located_inputs, open_run
from tasks.cached import with_retries


@conspectus_flow("aspects", {"title": "page.title", "k": "grouping.k", "by": "breakdown.by"})
def aspects(
    inputs: InputPaths,
    out: OutPath = "data/aspects",
    store: StorePath = DEFAULT_STORE,
    settings: AspectSettings = AspectSettings(),
    rerun: Rerun = (),
    workers: Workers = 1,
    scheduler: Scheduler = "",
    replace: Replace = REPLACE,
) -> dict[str, Any]:
    """Find and summarize the themes in survey answers, reviews or posts.

    Name a table of texts in `inputs`. The run's artifact `location` leads to the themes.
    """
    check_settings(settings)
    aspects_graph(settings).check_rerun(rerun)
    inputs = located_inputs(inputs)
    with (
        own_folder(out, "aspects", replace, inputs) as out,
        open_run(store, settings, inputs, rerun, workers, scheduler) as run,
    ):
        files = with_retries("list input", lambda: list_files(inputs, skip=[run.store.folder.url], out=out))
        # Without its files: notices in them count only once a report has read them.
        with_retries("register output", register, run.store, out, inputs, [])
        walk = assisted(Walk(aspects_graph(settings), run, settings, {"files": files}, "texts"))
        check_assistant(walk)
        for line in (read := walk.compute("read").meta("read")["read"]):
            run.say(line)
        [rendered] = walk.compute("render").refs["render"]
        with_retries("write output", deliver, run.store, rendered, Folder(out), run.say)
        record = {
            "out": out,
            "settings": for_readers(settings.model_dump(mode="json")),
            "stages": walk.stats(),
            "read": read,
            "files": rendered.files,
            **rendered.meta,
        }
        with_retries("write run.json", write_record, Folder(out), record)
    outline = [[aspect["title"], aspect["size"], percent(aspect["share"])] for aspect in record["aspects"]]
    show_problems(record["warnings"])
    show_table("aspects", "The aspects, largest first", ["Aspect", "Texts", "Share"], outline)
    show_location(f"{out}/aspects.html", others=files_of(record))
    return record
