"""digest: the G-FLOW paragraphs of one top-level section."""

from typing import TYPE_CHECKING, Any

import polars as pl

from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.store.artifact import Output, fingerprint

if TYPE_CHECKING:
    from conspectus.summarize.boilerplate import Mask
    from conspectus.summarize.candidates import Source

_SCHEMA = pl.Schema(
    {
        "story": pl.String,
        "leaf": pl.String,
        "paragraph": pl.Int64,
        "position": pl.Int64,
        "record": pl.String,
        "id": pl.String,
        "start": pl.Int64,
        "end": pl.Int64,
        "text": pl.String,
    }
)
# A story is told from the opening sentences of its most central articles; a whole leaf from its summaries.
_STORY_ARTICLES, _STORY_SENTENCES, _LEAF_ARTICLES = 12, 30, 400
_RESERVES = 6
"""Stories of a leaf that may stand in for planned ones that have no sentence fit to open with."""
_held: dict[str, pl.DataFrame] = {}


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.summarize.boilerplate import Mask
    from conspectus.summarize.budget import biggest_stories, leaf_limits, story_limits
    from conspectus.summarize.gflow import Paragraph, digest
    from conspectus.summarize.leaves import leaf_paragraphs
    from conspectus.summarize.search import Limit

    by_story = settings.stories.enabled
    stories = inputs.table("stories", "stories")
    plan = story_limits if by_story else leaf_limits
    limits = plan(stories, inputs.table("topics", "clusters"), settings.report.pages)
    planned = pl.col("story").is_in(list(limits))
    told = stories.sort("leaf", "rank").filter(planned | ((~planned).cum_sum().over("leaf") <= _RESERVES))
    own = told.filter(section=inputs.part)
    sources = _read_once(inputs, told) if by_story else _articles(inputs, own, _LEAF_ARTICLES)
    articles = sources.join(own, on="story", how="semi", maintain_order="left").rows_by_key(
        "story", named=True
    )
    mask = Mask.of(inputs.table("boilerplate", "phrases")["text"])

    def write(story: str, limit: Limit) -> Paragraph:
        for tried in (mask, Mask()):
            read = [_source(article, tried, by_story) for article in articles[story]]
            paragraph = digest(read, limit, settings.digest, settings.models, one_story=by_story)
            if paragraph.sentences:
                break
        return paragraph

    rows, biggest = [], biggest_stories(stories)
    for leaf, ranked in own.group_by("leaf", maintain_order=True).agg("story").iter_rows():
        for rank, (story, paragraph) in enumerate(leaf_paragraphs(ranked, limits, biggest, write).items()):
            for position, sentence in enumerate(paragraph.sentences):
                article = articles[story][sentence.source]
                place = article["record"], article["id"], *sentence.span
                rows.append((story, leaf, rank, position, *place, sentence.text))
    table = pl.DataFrame(rows, schema=_SCHEMA, orient="row")
    return Output(tables={"sentences": table}, items=sum(map(len, articles.values())))


def _read_once(inputs: Inputs, stories: pl.DataFrame) -> pl.DataFrame:
    """The articles of all sections, kept for this process's next section: finding any reads every shard."""
    key = fingerprint(
        [stories["story"].to_list(), [ref.digest for refs in inputs.refs.values() for ref in refs]]
    )
    found = _held.get(key)
    if found is None:
        _held.clear()
        found = _held[key] = _articles(inputs, stories, _STORY_ARTICLES)
    return found


def _articles(inputs: Inputs, stories: pl.DataFrame, most: int) -> pl.DataFrame:
    """Each story's most central articles."""
    members = (
        inputs.table("stories", "members", ["record", "id", "story", "centrality"])
        .join(stories, on="story", how="semi")
        .sort("centrality", "id", descending=[True, False])
        .filter(pl.int_range(pl.len()).over("story") < most)
    )
    dates = inputs.table("dedupe", "articles", ["id", "status", "published"]).filter(status="reported")
    for joined, key in (
        (dates, "id"),
        (inputs.rows("filter", "articles", members["record"], ["title", "text"]), "record"),
        (inputs.rows("summarize", "summaries", members["record"], ["starts", "ends", "chosen"]), "record"),
    ):
        members = members.join(joined, on=key, maintain_order="left")
    return members


def _source(article: dict[str, Any], mask: "Mask", by_story: bool) -> "Source":
    from conspectus.summarize.candidates import Source

    spans = list(zip(article["starts"], article["ends"], strict=True))
    return Source(
        text=article["text"],
        spans=[
            mask.apply(article["text"], span) for span in (spans[:_STORY_SENTENCES] if by_story else spans)
        ],
        title=article["title"] or "",
        published=article["published"],
        summary=article["chosen"],
    )


STAGE = Stage(
    "digest",
    1,
    needs=("stories", "topics", "dedupe", "filter", "summarize", "boilerplate"),
    reads=("digest", "stories.enabled", "report.pages", "models"),
    compute=compute,
    per="section",
)
