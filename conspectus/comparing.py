"""A comparison of names in one call, and the steps that the flow shares with it."""

import json
import tempfile
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypedDict, cast

import polars as pl

from conspectus.analysis.comparison.asked import Asked, asked_names
from conspectus.engine.parallel import parallel_run
from conspectus.engine.run import Run
from conspectus.errors import InputError
from conspectus.inputs.archive.destinations import register
from conspectus.inputs.archive.files import InputFile, list_files
from conspectus.inputs.readers.objects import as_paths
from conspectus.pipeline import ingest, list_input, reading_of, require_articles
from conspectus.pipelines.compare import COMPARE
from conspectus.pipelines.consulting import say_unassisted
from conspectus.series.output import for_readers, write_files, write_record
from conspectus.series.ownership import COMPARISON_FILES, check_names
from conspectus.series.record import Reading
from conspectus.series.series import check_output
from conspectus.settings import Settings
from conspectus.settings.load import given_settings
from conspectus.store.folder import Folder, absolute
from conspectus.store.runs import RunRecord, running
from conspectus.store.store import Store


class NameFacts(TypedDict):
    name: str
    label: str
    articles: int
    mentions: int
    share: float


class ComparisonFacts(TypedDict):
    """The meta of the stage `compare`."""

    title: str
    names: list[NameFacts]
    warnings: list[str]


class ComparisonRecord(Reading):
    """The content of run.json, which is also what the flow returns."""

    out: str | None
    language: str
    settings: dict[str, Any]
    comparison: ComparisonFacts
    files: dict[str, str]


class Comparison:
    """A finished comparison, held in memory."""

    def __init__(
        self, files: Mapping[str, bytes], record: ComparisonRecord, saved: Callable[[str], None] | None
    ) -> None:
        self._files, self._record, self._saved = files, record, saved

    @cached_property
    def json(self) -> dict[str, Any]:
        """The content of compare.json."""
        return json.loads(self._files["compare.json"])

    @cached_property
    def mentions(self) -> pl.DataFrame:
        return pl.read_parquet(self._files["mentions.parquet"])

    def save(self, folder: str | Path) -> None:
        """Write the output files to a folder or URL, run.json last."""
        out = _output_folder(folder)
        if self._saved:
            self._saved(out.url)
        write_files(out, self._record["files"], self._files.__getitem__)
        write_record(out, {**self._record, "out": out.url})

    def __repr__(self) -> str:
        shares = (f"{name['label']} {name['share']:.0%}" for name in self._record["comparison"]["names"])
        return f"<Comparison: {', '.join(shares)}>"


def compare(
    articles: Any,
    names: Sequence[str] | Mapping[str, Sequence[str]],
    out: str | Path | None = None,
    store: str | Path | None = None,
    settings: Settings | Mapping[str, Any] | None = None,
    workers: int = 0,
) -> Comparison:
    """Compare how two to eight people, companies or places were covered.

    `names` is a list, or a dict with the aliases of each. The other arguments are as for `make_report`.
    """
    chosen = given_settings(settings)
    asked = asked_names(names, (), chosen.entities.aliases)
    written = None if out is None else _output_folder(out).url
    with tempfile.TemporaryDirectory(prefix="conspectus-") as scratch:
        inputs = [absolute(path) for path in as_paths(articles, Path(scratch, "articles.jsonl"))]
        opened, run_id = Store(Path(scratch, "store") if store is None else store), f"python-{uuid.uuid4()}"
        files = list_files(inputs, skip=[opened.folder.url], out=written)
        opened.create()
        # `purge` finds withdrawals through the destinations, so a comparison that is never saved needs one too.
        note = partial(register, opened, inputs=inputs, files=files)
        note(opened.folder.url)
        with (
            running(opened, RunRecord(id=run_id, inputs=inputs, settings=chosen.model_dump(mode="json"))),
            parallel_run(opened, run_id, files, workers) as run,
        ):
            record, read = compared(run, chosen, files, asked)
            content = {name: read(name) for name in record["files"]}
    comparison = Comparison(content, record, None if store is None else note)
    if out is not None:
        comparison.save(out)
    return comparison


def compared(
    run: Run, settings: Settings, files: Sequence[InputFile], asked: Sequence[Asked]
) -> tuple[ComparisonRecord, Callable[[str], bytes]]:
    """Run the stages. Returns the record, and a function that reads each of its files from the store."""
    say_unassisted(run, settings, "a comparison")
    walk = replace(ingest(run, settings, files, COMPARE), given={"files": files, "names": asked})
    require_articles(walk)
    # Two names may prove to be one, which should not wait for the storylines.
    walk.compute("mentions")
    [made] = walk.compute("compare").refs["compare"]
    record = ComparisonRecord(
        out=None,
        language=walk.settled.language,
        settings=for_readers(settings.model_dump(mode="json")),
        comparison=cast(ComparisonFacts, made.meta),
        files=made.files,
        **reading_of(walk),
    )
    return record, partial(run.store.read, made)


def written_comparison(
    run: Run, settings: Settings, inputs: Sequence[str], out: str, asked: Sequence[Asked]
) -> ComparisonRecord:
    """All the steps, into an output folder that has been checked."""
    record, read = compared(run, settings, run.call("list input", list_input, run, inputs, out), asked)
    record["out"] = out
    run.call("write output", write_files, Folder(out), record["files"], read, run.say)
    run.call("write run.json", write_record, Folder(out), record)
    return record


def _output_folder(location: str | Path) -> Folder:
    folder = Folder(location)
    if folder.fs.isfile(folder.path()):
        raise InputError(f"{folder.url} is a file; name a folder")
    check_output(folder, "comparison")
    check_names(folder, COMPARISON_FILES)
    return folder
