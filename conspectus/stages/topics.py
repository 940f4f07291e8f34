"""topics: the sections and subsections, and the articles in each."""

import polars as pl

from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from threadpoolctl import threadpool_limits

    from conspectus.topics.bags import read_bags
    from conspectus.topics.keywords import spellings
    from conspectus.topics.outline import clusters_table, members_table, outline
    from conspectus.topics.tree import grow_tree

    topics = settings.topics
    articles = inputs.table("dedupe", "articles", ["record", "id", "status"])
    articles = articles.filter(status="reported").drop("status")
    counts = "counts" if topics.text == "documents" else "summary_counts"
    terms = inputs.each("summarize", "terms", ["record", "stems", counts])
    bags = read_bags(terms, articles["record"], pl.col(counts))
    # Sums taken by several threads round differently, and the report would depend on the machine.
    with threadpool_limits(1):
        root = grow_tree(bags, topics, settings.seed)
    entries = list(outline(root, topics))
    stems = [stem for cluster in root.walk() for stem in cluster.profile]
    spelling = spellings(inputs.each("summarize", "surfaces"), stems)
    tables = {
        "clusters": clusters_table(entries, spelling, topics.score),
        "members": members_table(entries, articles),
    }
    return Output(tables=tables, items=articles.height)


STAGE = Stage(
    "topics", 1, needs=("dedupe", "summarize", "previous"), reads=("topics", "seed"), compute=compute
)
