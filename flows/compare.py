"""The compare flow: names and articles in, one page on how each was covered out."""

from typing import Annotated

from pydantic import Field

from conspectus.analysis.comparison.asked import asked_names
from conspectus.comparing import ComparisonRecord, written_comparison
from conspectus.settings import Settings
from flows.artifacts import files_of, show_location, show_problems, show_table
from flows.definition import conspectus_flow
from flows.destination import own_folder
from flows.parameters import DEFAULT_STORE, InputPaths, OutPath, Replace, Rerun, Scheduler, StorePath, Workers
from flows.runtime import located_inputs, open_run
from flows.shortcuts import DATES, QUERY
from flows.workers import choose_helpers

Names = Annotated[list[str], Field(description="Two to eight people, companies or places, one in each box.")]
Aliases = Annotated[
    tuple[str, ...], Field(description="Further spellings of a name, each as in Meta=Facebook, Instagram.")
]
_REPLACE = Field(False, json_schema_extra={"position": 3})
"""The last parameter follows `out` in the form."""


@conspectus_flow("compare", QUERY | DATES)
def compare(
    names: Names,
    inputs: InputPaths,
    aliases: Aliases = (),
    out: OutPath = "data/compare",
    store: StorePath = DEFAULT_STORE,
    settings: Settings = Settings(),
    rerun: Rerun = (),
    workers: Workers = 0,
    scheduler: Scheduler = "",
    replace: Replace = _REPLACE,
) -> ComparisonRecord:
    """Compare how two to eight people, companies or places were covered.

    Type the `names` and check `inputs`. The run's artifact `location` leads to the page.
    """
    asked, inputs = asked_names(names, aliases, settings.entities.aliases), located_inputs(inputs)
    with (
        own_folder(out, "comparison", replace, inputs) as out,
        open_run(store, settings, inputs, rerun, workers, scheduler, choose_helpers) as run,
    ):
        record = written_comparison(run, settings, inputs, out, asked)
    notes = [*record["comparison"]["warnings"], *record["problems"]]
    show_problems(record["problems"])
    shares = [(one["name"], one["articles"], f"{one['share']:.0%}") for one in record["comparison"]["names"]]
    show_table("shares", "Share of voice", ["Name", "Articles", "Share"], shares)
    show_location(f"{out}/compare.html", notes, files_of(record))
    return record
