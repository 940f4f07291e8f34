"""A question in one call, and the steps that the command and the flow share with it."""

import tempfile
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from conspectus.analysis.answers.answer import answer
from conspectus.assistant.answering import reconsidered
from conspectus.assistant.consultant import Consultant
from conspectus.engine.parallel import parallel_run
from conspectus.engine.run import Run
from conspectus.errors import InputError
from conspectus.inputs.archive.destinations import register
from conspectus.inputs.archive.files import InputFile, list_files
from conspectus.inputs.archive.select_articles import Tally
from conspectus.inputs.cleaning.plain_text import visible
from conspectus.inputs.readers.objects import as_paths, identified
from conspectus.languages import LANGUAGES
from conspectus.pipeline import ingest, require_articles
from conspectus.pipelines.ask import ASK
from conspectus.questions.contents import (
    Contents,
    Origin,
    contents_job,
    keep_contents,
    kept_contents,
    origin_of,
)
from conspectus.questions.index import DamagedIndexError, IndexedArchive
from conspectus.questions.reply import Answer, answer_folder
from conspectus.settings import Settings
from conspectus.settings.load import given_settings
from conspectus.store.folder import absolute
from conspectus.store.runs import RunRecord, running
from conspectus.store.store import Store

LONGEST_QUESTION, MOST_WORDS = 2000, 5000

Listed = tuple[list[str], list[InputFile]]
"""Inputs, and the files that they name."""
Runs = Callable[[Sequence[str], Sequence[InputFile]], AbstractContextManager[Run]]
"""Opens the run in which these are indexed."""


@dataclass(frozen=True)
class Articles:
    origin: Callable[[], Origin]
    listed: Callable[[], Listed]
    """Called only if they have to be indexed: a frame must first be written to a file."""


def ask(
    question: str,
    articles: Any,
    store: str | Path | None = None,
    words: int = 150,
    *,
    out: str | Path | None = None,
    settings: Settings | Mapping[str, Any] | None = None,
    workers: int = 0,
) -> Answer:
    """Answer in at most so many words, quoted from a frame, an iterable of dicts, or one or more paths.

    With `store` the index is kept there, and a further question is quick; without one nothing is left behind.
    `out`, `settings` and `workers` are as for `make_report`.
    """
    question, chosen = checked_question(question, words), given_settings(settings)
    written = None if out is None else answer_folder(out).url
    with tempfile.TemporaryDirectory(prefix="conspectus-") as scratch:
        opened = Store(Path(scratch, "store") if store is None else store)
        given = _articles(articles, opened, Path(scratch, "articles.jsonl"), written)
        runs = partial(own_run, opened, workers)
        reply = answer_from(opened, given, runs, question, words, chosen, lasting=store is not None)
    if written:
        reply.save(written)
    return reply


def checked_question(question: str, words: int) -> str:
    """Refuse what cannot be answered, before any article is read."""
    if not isinstance(question, str):
        raise InputError(f"the question is {type(question).__name__}; give it first, as a string")
    if len(question) > LONGEST_QUESTION:
        raise InputError(
            f"the question has {len(question):,} characters; shorten it to {LONGEST_QUESTION:,} at most"
        )
    if not visible(question).strip():
        raise InputError('the question is empty; ask one, such as "Why did the minister resign?"')
    if type(words) is not int or not 1 <= words <= MOST_WORDS:
        raise InputError(f"--words takes a whole number from 1 to {MOST_WORDS:,}")
    return question.encode(errors="replace").decode()  # a terminal in another encoding gives surrogates


def in_files(store: Store, inputs: Sequence[str], out: str | None) -> Articles:
    listed = _listed(store, inputs, out)
    return Articles(partial(origin_of, store, *listed), lambda: listed)


@contextmanager
def own_run(store: Store, workers: int, inputs: Sequence[str], files: Sequence[InputFile]) -> Iterator[Run]:
    """A run with no orchestrator."""
    store.create()
    record = RunRecord(id=f"ask-{uuid.uuid4()}", inputs=list(inputs))
    with running(store, record), parallel_run(store, record.id, files, workers) as run:
        yield run


def answer_from(
    store: Store,
    articles: Articles,
    runs: Runs,
    question: str,
    words: int,
    settings: Settings,
    *,
    lasting: bool = True,
    run: Run | None = None,
) -> Answer:
    """From the index as it is if the articles are unchanged and it is whole; else it is first brought up to date.

    `run` is one that is open already, in which the assistant is then consulted.
    """
    consultant = Consultant(run or Run(store), settings.assistant) if settings.assistant.enabled else None

    def reply(contents: Contents) -> Answer:
        archive, language = IndexedArchive(store, contents.volumes), LANGUAGES[contents.language]
        # As in a stage: several threads round sums differently, and on small matrices they only spin.
        with threadpool_limits(1, user_api="blas"):
            chosen = answer(
                visible(question), archive, words, language, settings.ask, spares=bool(consultant)
            )
        assistance = None
        if consultant:
            chosen, assistance = reconsidered(chosen, question, words, consultant, language)
        saved = partial(register, store, inputs=contents.inputs, files=contents.files)
        return Answer(question, chosen, contents, archive.modified, saved if lasting else None, assistance)

    if store.check_format() and (
        kept := kept_contents(store, contents_job(ASK, settings, articles.origin()))
    ):
        with suppress(DamagedIndexError):
            return reply(kept)
    if consultant:
        consultant.check()
    inputs, files = articles.listed()
    with runs(inputs, files) as indexing:
        return reply(_indexed(indexing, articles, inputs, files, settings))


def _indexed(
    run: Run, articles: Articles, inputs: list[str], files: list[InputFile], settings: Settings
) -> Contents:
    # `purge` finds withdrawals through the destinations, so an answer that is never saved needs one too.
    run.call("register input", register, run.store, run.store.folder.url, inputs, files)
    # Reading may add to the notices that the store remembers, and so may another run meanwhile.
    origin = None
    while origin != (origin := run.call("list notices", articles.origin)):
        walk = ingest(run, settings, files, ASK)
    require_articles(walk)
    results = walk.compute("index")
    tally = Tally.of(results.refs["select"][0])
    contents = Contents(
        volumes=list(results.refs["index"]),
        language=walk.settled.language,
        warnings=[*tally.warnings, *tally.problems],
        inputs=inputs,
        files=files,
        run=run.id,
    )
    run.call("keep contents", keep_contents, run.store, contents_job(ASK, settings, origin), contents)
    return contents


def _articles(given: Any, store: Store, spool: Path, out: str | None) -> Articles:
    given, rows = identified(given)
    if rows is None:
        return in_files(store, as_paths(given, spool), out)
    # Each frame is a file of its own, on which no remembered notice bears.
    return Articles(lambda: {"rows": [rows]}, lambda: _listed(store, as_paths(given, spool), out))


def _listed(store: Store, inputs: Sequence[str], out: str | None) -> Listed:
    paths = list(map(absolute, inputs))
    return paths, list_files(paths, skip=[store.folder.url], out=out)
