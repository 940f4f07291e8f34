"""The earlier reports in which an editor may have read an id: those in the output folder, and those in the store."""

from collections.abc import Iterator
from functools import partial

from conspectus.edits.targets import EarlierReport, Target
from conspectus.engine.stage import PREVIOUS
from conspectus.series.output import read_json
from conspectus.series.ownership import RECORD
from conspectus.series.series import Series
from conspectus.store.folder import File, Folder
from conspectus.store.store import Store


def published_report(folder: Folder) -> EarlierReport:
    followed = (read_json(folder, RECORD) or {}).get("edits", {})
    return EarlierReport(
        partial(File, folder), {key: Target.model_validate(target) for key, target in followed.items()}
    )


def counts_anew(edition: str) -> bool:
    """Whether this edition and another both build on none, so that a counted id could be that of either."""
    if (read_json(Folder(edition), RECORD) or {}).get("previous", True):
        return False
    series = Series(Folder(edition.rpartition("/")[0]))
    return sum(not record["previous"] for _, record in series.editions()) > 1


def stored_reports(store: Store) -> Iterator[EarlierReport]:
    """The store's single reports."""
    for key in (store.artifacts / "assemble").names():
        manifest = store.manifest("assemble", key)
        if manifest and not manifest.inputs.get(PREVIOUS):
            yield EarlierReport(partial(store.file, manifest.ref), {})
