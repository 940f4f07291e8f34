"""topics: the sections and subsections, and the articles in each."""

from collections.abc import Iterator

import polars as pl

from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.store.artifact import Output

TERMS = ("summarize", "filter", "boilerplate")
"""The stages that `term_shards` reads."""


def term_shards(inputs: Inputs, counts: pl.Expr) -> Iterator[pl.DataFrame]:
    """Each shard's terms, with the stems of its site text: they would group articles by outlet."""
    from conspectus.text.words import stems

    longest_first = sorted(inputs.table("boilerplate", "phrases")["text"], key=len, reverse=True)
    phrases = [phrase for phrase in longest_first if " " in phrase]
    words = pl.DataFrame(
        {"phrase": phrases, "masked": list(map(stems, phrases))},
        {"phrase": pl.String, "masked": pl.List(pl.String)},
    ).explode("masked")
    texts = inputs.each("filter", "articles", ["record", "text"])
    for shard in inputs.each("summarize", "terms", ["record", "stems", "counts", "summary_counts"]):
        found = pl.DataFrame(schema={"record": pl.String, "phrase": pl.String})
        if phrases:
            hits = pl.col("text").str.extract_many(phrases, leftmost=True)
            found = next(texts).select("record", phrase=hits).explode("phrase")
        masked = found.join(words.drop_nulls(), on="phrase").group_by("record").agg("masked")
        yield shard.join(masked, on="record", how="left", maintain_order="left").select(
            "record", "stems", counts=counts, masked=pl.col("masked").fill_null([])
        )


def compute(inputs: Inputs, settings: Settings) -> Output:
    from threadpoolctl import threadpool_limits

    from conspectus.topics.bags import read_bags
    from conspectus.topics.keywords import spellings
    from conspectus.topics.memory import recall, remember
    from conspectus.topics.outline import clusters_table, members_table, outline
    from conspectus.topics.tree import grow_tree

    topics = settings.topics
    articles = inputs.table("dedupe", "articles", ["record", "id", "status"])
    articles = articles.filter(status="reported").drop("status")
    counts = "counts" if topics.text == "documents" else "summary_counts"
    bags = read_bags(term_shards(inputs, pl.col(counts)), articles["record"])
    recipe = f"{topics.k} {topics.method} {topics.text}"
    earlier = inputs.previous("memory_topics"), inputs.previous("memory_topic_members")
    memory = recall(*earlier, articles["record"], recipe)
    # k-means has threads of its own, whose sums would make the report depend on the machine.
    with threadpool_limits(1):
        root = grow_tree(bags, topics, settings.seed, memory)
    entries = list(outline(root, topics))
    stems = [stem for cluster in root.walk() for stem in cluster.profile]
    spelling = spellings(
        inputs.each("summarize", "terms", ["record", "stems", "spellings"]), articles["record"], stems
    )
    members = members_table(entries, articles)
    tables = {
        "clusters": clusters_table(entries, spelling, topics.score),
        "members": members,
        "memory_topics": remember(root, spelling, recipe, memory),
        "memory_topic_members": members.select("record", "topic", "leaf"),
    }
    return Output(tables=tables, items=articles.height)


STAGE = Stage("topics", 2, needs=("dedupe", *TERMS, "previous"), reads=("topics", "seed"), compute=compute)
