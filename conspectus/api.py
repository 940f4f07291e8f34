"""A report in one call, with no orchestrator."""

import html
import json
import shutil
import tempfile
import uuid
import weakref
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import polars as pl

from conspectus.edits.file import with_edits
from conspectus.engine.parallel import parallel_run
from conspectus.errors import InputError
from conspectus.inputs.archive.destinations import register
from conspectus.inputs.archive.files import list_files
from conspectus.inputs.readers.objects import as_paths
from conspectus.pipeline import ingest, publish, require_articles
from conspectus.series.output import write_files, write_record
from conspectus.series.ownership import REPORT_FILES, check_names
from conspectus.series.record import ReportRecord
from conspectus.series.series import check_output
from conspectus.settings import Settings
from conspectus.settings.load import given_settings
from conspectus.store.artifact import Ref
from conspectus.store.folder import Folder, absolute
from conspectus.store.runs import RunRecord, running
from conspectus.store.store import Store

_ARTICLES = "articles.parquet"
_MOST_HELD = 50_000_000
"""Bytes. A larger table of articles waits in a temporary file, for as long as its report exists."""


class Report:
    """A finished report, which no longer needs its store. A notebook shows it as its HTML."""

    def __init__(
        self, store: Store, published: Ref, record: ReportRecord, saved: Callable[[str], None] | None
    ) -> None:
        self._record, self._saved = record, saved
        self._files = {name: store.read(published, name) for name in published.files if name != _ARTICLES}
        self._articles: bytes | Path
        if store.artifacts.fs.size(store.path(published, _ARTICLES)) <= _MOST_HELD:
            self._articles = store.read(published, _ARTICLES)
        else:
            self._articles = Path(tempfile.mkdtemp(prefix="conspectus-"), _ARTICLES)
            weakref.finalize(self, shutil.rmtree, self._articles.parent, ignore_errors=True)
            store.file(published, _ARTICLES).copy_to(self._articles)

    @cached_property
    def json(self) -> dict[str, Any]:
        """The content of report.json."""
        return json.loads(self._files["report.json"])

    @cached_property
    def articles(self) -> pl.DataFrame:
        return pl.read_parquet(self._articles)

    @cached_property
    def entities(self) -> pl.DataFrame:
        return pl.read_parquet(self._files["entities.parquet"])

    @cached_property
    def quotes(self) -> pl.DataFrame:
        return pl.read_parquet(self._files["quotes.parquet"])

    @cached_property
    def outlets(self) -> pl.DataFrame:
        return pl.read_parquet(self._files["outlets.parquet"])

    def save(self, folder: str | Path) -> None:
        """Write the output files to a folder or URL, run.json last."""
        out = _output_folder(folder)
        if self._saved:
            self._saved(out.url)
        write_files(out, self._record["files"], {**self._files, _ARTICLES: self._articles}.__getitem__)
        write_record(out, {**self._record, "out": out.url})

    def __getstate__(self) -> dict[str, Any]:
        """A copy may outlive this report's temporary file."""
        articles = self._articles.read_bytes() if isinstance(self._articles, Path) else self._articles
        return vars(self) | {"_articles": articles}

    def __repr__(self) -> str:
        summary = self._record["report"]
        return f"<Report {summary['title']!r} on {summary['counts']['reported']:,} articles>"

    def _repr_html_(self) -> str:
        # Without allow-same-origin, the page's script and styles cannot reach the notebook.
        return (
            '<iframe title="Report" '
            'sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" '
            f'style="width: 100%; height: 700px; border: 0" srcdoc="{html.escape(self._page())}"></iframe>'
        )

    def _page(self) -> str:
        """Links within a `srcdoc` page would otherwise lead to the notebook's own address."""
        return self._files["report.html"].decode().replace("<head>", '<head><base href="about:srcdoc">', 1)


def make_report(
    articles: Any,
    out: str | Path | None = None,
    store: str | Path | None = None,
    settings: Settings | Mapping[str, Any] | None = None,
    workers: int = 0,
) -> Report:
    """The report on a polars or pandas frame, an iterable of dicts, or one or more paths.

    `settings` may name them as --set does, as in {"topics.k": 5}. With `out` the files are written there.
    With `store` the stages are cached for later calls and commands; without one nothing is left behind.
    `workers` is the number of helper processes: 0 suits it to the input, and 1 starts none.
    """
    chosen = with_edits(given_settings(settings))
    written = None if out is None else _output_folder(out).url
    with tempfile.TemporaryDirectory(prefix="conspectus-") as scratch:
        inputs = [absolute(path) for path in as_paths(articles, Path(scratch, "articles.jsonl"))]
        opened, run_id = Store(Path(scratch, "store") if store is None else store), f"python-{uuid.uuid4()}"
        files = list_files(inputs, skip=[opened.folder.url], out=written)
        opened.create()
        # `purge` finds withdrawals through the destinations, so a report that is never saved needs one too.
        note = partial(register, opened, inputs=inputs, files=files)
        note(opened.folder.url)
        with (
            running(opened, RunRecord(id=run_id, inputs=inputs, settings=chosen.model_dump(mode="json"))),
            parallel_run(opened, run_id, files, workers) as run,
        ):
            walk = ingest(run, chosen, files)
            require_articles(walk)
            record = publish(walk, None, earlier=None if out is None else absolute(out))
            [published] = walk.results.refs["publish"]
            report = Report(opened, published, record, None if store is None else note)
    if out is not None:
        report.save(out)
    return report


def _output_folder(location: str | Path) -> Folder:
    folder = Folder(location)
    if folder.fs.isfile(folder.path()):
        raise InputError(f"{folder.url} is a file; name a folder")
    check_output(folder)
    check_names(folder, REPORT_FILES)
    return folder
