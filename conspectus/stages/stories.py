"""stories: the articles on one event, grouped across the corpus and told in one leaf."""

import polars as pl

from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.stages.topics import TERMS, term_shards
from conspectus.store.artifact import Output

_STORIES = [
    "story",
    "leaf",
    "section",
    "rank",
    "score",
    "articles",
    "in_leaf",
    "copies",
    "outlets",
    "first",
    "last",
]


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.topics.bags import read_bags
    from conspectus.topics.events import centrality, event_vectors, group_events
    from conspectus.topics.stories import name, place, rank

    articles = inputs.table("dedupe", "articles", ["id", "status", "published", "copies", "outlets"])
    members = inputs.table("topics", "members").join(
        articles.filter(status="reported"), on="id", maintain_order="left"
    )
    # What the summary says counts twice: it is the event, and the rest is background.
    # Site text may be in the summary too, so it is taken off twice.
    terms = (
        shard.with_columns(pl.concat_list("masked", "masked"))
        for shard in term_shards(inputs, pl.col("counts") + pl.col("summary_counts"))
    )
    vectors = event_vectors(read_bags(terms, members["record"]).counts)
    if settings.stories.enabled:
        days = (members["published"].dt.epoch("s") / 86400).cast(pl.Float32).to_numpy()
        groups = group_events(vectors, days, settings.stories, settings.seed)
    else:
        groups = members["leaf"].rank("dense").cast(pl.Int64).to_numpy() - 1
    members = place(members.with_columns(group=groups, centrality=centrality(vectors, groups).round(4)))

    before, counter = inputs.previous("memory_story_members"), inputs.previous("memory_story_counter")
    stories = rank(members)
    ids, issued = name(stories["group"], members, before, 0 if counter is None else counter.item())
    stories = stories.with_columns(story=pl.Series(ids))
    members = members.join(stories.select("group", "story"), on="group", maintain_order="left")

    clusters = inputs.table("topics", "clusters")
    leaves = clusters.select(leaf="id").join(
        members.select("leaf", "section").unique(), on="leaf", maintain_order="left"
    )
    tables = {
        "stories": leaves.join(stories, on="leaf", maintain_order="left_right").select(_STORIES),
        "members": members.select("record", "id", "story", "centrality"),
        "memory_story_members": members.select("record", "story"),
        "memory_story_counter": pl.DataFrame({"issued": [issued]}),
    }
    parts = clusters.filter(pl.col("parent").is_null())["id"].to_list()
    return Output(tables=tables, meta={"parts": parts}, items=members.height)


STAGE = Stage(
    "stories",
    2,
    needs=("topics", "dedupe", *TERMS, "previous"),
    reads=("stories", "seed"),
    compute=compute,
)
