"""`--plan`."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from flows.cli.terminal import print_table

if TYPE_CHECKING:
    from conspectus.settings import Settings


def print_plan(
    inputs: Sequence[str],
    out: str,
    store: str,
    settings: "Settings",
    rerun: Sequence[str],
    edition: date | None = None,
) -> None:
    """The plan of a report, or of the edition of that date in the series `out`."""
    from conspectus.archive.files import list_files
    from conspectus.editions.series import Series
    from conspectus.plan import plan
    from conspectus.store.folder import Folder
    from conspectus.store.store import Store

    files = list_files(inputs, skip=[store, out])
    folder, previous = Folder(out), None
    if edition:
        series = Series(folder)
        folder, previous = series.edition(edition), series.memory_ref(series.latest(before=edition))
    steps = plan(
        Store(store), inputs, files, settings, folder, rerun=rerun, previous=previous, edition=bool(edition)
    )
    print_table(
        ["stage", "plan", "why"],
        ([step.stage, "run" if step.reasons else "cached", "; ".join(step.reasons)] for step in steps),
        left=3,
    )
