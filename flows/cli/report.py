"""`conspectus report`, `conspectus timeline` and `conspectus demo`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from flows.cli import options as o
from flows.cli.launch import launch, places
from flows.cli.plan import print_plan
from flows.cli.terminal import print_report

if TYPE_CHECKING:
    from conspectus.settings import Settings


@o.taking()
def report(inputs: o.Inputs, out: o.Out = "data/report", *, options: o.Shared) -> None:
    """Turn a corpus of articles into one overview report."""
    _run("report", inputs, out, options.report_settings(), options)


@o.taking()
def timeline(
    inputs: o.Inputs, out: o.Out = "data/timeline", entries: o.Entries = None, *, options: o.Shared
) -> None:
    """Tell the selected articles as one storyline, an entry a day."""
    _run("timeline", inputs, out, options.report_settings(entries=entries).as_timeline(), options)


def _run(flow: str, inputs: list[str], out: str, settings: "Settings", options: o.Shared) -> None:
    given, rerun = places(inputs, out, options.store), o.stages(options.rerun, settings)
    if options.plan:
        print_plan(**given, settings=settings, rerun=rerun)
        return
    from flows.cli.from_the_store import stored_report

    parameters = {**given, "settings": settings, "rerun": rerun, **options.cluster}
    print_report(stored_report(parameters) or launch(f"flows.{flow}:{flow}", **parameters))


@o.taking((*o.OF_A_FLOW, "formats", "language"))
def demo(out: o.Out = "data/demo", *, options: o.Shared) -> None:
    """Write a report on five days of March 2017 from six outlets. The first run downloads the articles."""
    from conspectus.inputs.demo import demo_corpus

    title = "report.title=A week in the news"
    settings = replace(options, assignments=[title, *(options.assignments or ())]).report_settings()
    _run("report", [str(demo_corpus())], out, settings, options)
