"""Before assemble: the editor's ids, which may be those of an earlier report, as this report has them."""

from functools import partial
from typing import Any

from conspectus.edits.follow import EarlierReports, UneditedReport, followed, written_ids
from conspectus.engine.stage import PREVIOUS, Inputs
from conspectus.engine.walk import Walk
from conspectus.pipelines.report.accounts import shown_articles
from conspectus.series.earlier_reports import counts_anew, published_report, stored_reports
from conspectus.settings.edits import Edits
from conspectus.store.folder import Folder


def with_edits_followed(walk: Walk, out: str | None) -> tuple[Walk, dict[str, Any]]:
    """The walk with this report's ids in its edits, and run.json's `edits`. `out` still holds the earlier report."""
    if not written_ids(walk.settings.edits):
        return walk, {}
    results = walk.compute("accounts")
    edits, targets = walk.run.call("follow the edits", _followed, results, walk.settings.edits, out)
    return walk.amended(edits=edits), targets


def _followed(results: Inputs, edits: Edits, out: str | None) -> tuple[Edits, dict[str, Any]]:
    edition = bool(results.refs[PREVIOUS])
    day = edition and results.meta(PREVIOUS).get("date")
    earlier = EarlierReports(
        replaced=[published_report(Folder(out))] if out else [],
        previous=[published_report(Folder(f"{out.rpartition('/')[0]}/{day}"))] if out and day else [],
        stored=partial(stored_reports, results.store),
        counts_anew=lambda: bool(out and edition and counts_anew(out)),
    )
    edits, targets = followed(edits, UneditedReport(shown_articles(results), edition=edition), earlier)
    return edits, {key: target.model_dump() for key, target in targets.items()}
