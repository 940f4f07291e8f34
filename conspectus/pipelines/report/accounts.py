"""accounts: what became of every article, the ids to show, and articles.parquet before any edit."""

from functools import partial
from pathlib import Path

import polars as pl

from conspectus.engine.stage import Inputs, Stage
from conspectus.report.accounts import article_table
from conspectus.report.articles_file import write_articles
from conspectus.report.ids import LEVELS, inherited_ids, shown_ids, with_ids, with_marks
from conspectus.report.texts import Texts
from conspectus.settings import Settings
from conspectus.store.artifact import Output

ARTICLES = "articles.parquet"


def compute(inputs: Inputs, settings: Settings) -> Output:
    articles = articles_of(inputs)
    ids = shown_ids(articles, inherited_ids(inputs.previous))
    shown = pl.DataFrame(sorted(ids.items()), {"key": pl.String, "shown": pl.String}, orient="row")
    return Output(
        tables={"rows": articles, "ids": shown},
        files={ARTICLES: articles_file(with_ids(articles, ids, *LEVELS), inputs, settings)},
        items=articles.height,
    )


def articles_of(inputs: Inputs) -> pl.DataFrame:
    """The `article_table` with each article's `mark`, and with the stages' own ids."""
    sources = inputs.table("select", "selection", ["source"])
    fates = inputs.table("dedupe", "articles").rename({"source": "outlet"}).hstack(sources)
    fields = {"filter": ["title", "subtitle", "url"], "shard": ["modified", "action"]}
    contents = [
        column
        for stage, columns in fields.items()
        for column in inputs.rows(stage, "articles", fates["record"], columns).drop("record")
    ]
    places = inputs.table(
        "storylines", "members", ["id", "topic", "section", "subsection", "storyline", "strand"]
    ).join(inputs.table("stories", "members", ["id", "story"]), on="id", how="left")
    return with_marks(article_table(fates, pl.DataFrame(contents), places), texts_of(inputs))


def shown_articles(inputs: Inputs) -> pl.DataFrame:
    """This stage's rows, under the ids that a reader sees."""
    return with_ids(inputs.table("accounts", "rows"), dict(inputs.table("accounts", "ids").rows()), *LEVELS)


def texts_of(inputs: Inputs) -> Texts:
    return Texts(
        partial(inputs.batches_of, stage="filter", name="articles", columns=["record", "text"]),
        partial(inputs.rows, "summarize", "sentences", columns=["starts", "ends"]),
    )


def articles_file(articles: pl.DataFrame, inputs: Inputs, settings: Settings) -> Path:
    assert inputs.scratch
    summaries = partial(inputs.batches_of, stage="summarize", name="summaries", columns=["record", "summary"])
    texts = {"text": texts_of(inputs).batches} if settings.report.article_text else {}
    write_articles(path := inputs.scratch / ARTICLES, articles, {"summary": summaries, **texts})
    return path


STAGE = Stage(
    "accounts",
    1,
    needs=("select", "shard", "filter", "dedupe", "summarize", "storylines", "stories", "previous"),
    reads=("report.article_text",),
    compute=compute,
    one_thread=False,
    part_of="assemble",
)
