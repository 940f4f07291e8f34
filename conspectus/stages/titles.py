"""titles: a DTATG headline for each paragraph and cluster, and a heading for each cluster."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import polars as pl

from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.store.artifact import Output

if TYPE_CHECKING:
    from spacy.language import Language

    from conspectus.titles.headlines import Headline, Material
    from conspectus.titles.naming import Heading
    from conspectus.titles.outline import Cluster

_HEADLINE = {
    "headline": pl.String,
    "record": pl.String,
    "id": pl.String,
    "start": pl.Int64,
    "end": pl.Int64,
    "text": pl.String,
}


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.models import PARSER, load_spacy
    from conspectus.titles import outline
    from conspectus.titles.headlines import key_phrases, rank_headlines
    from conspectus.titles.labels import Text
    from conspectus.titles.memory import remember

    nlp, titles = load_spacy(settings.models.spacy, PARSER), settings.titles
    clusters = outline.outline_of(inputs.table("topics", "clusters", ["id", "parent", "kind"]).rows())
    sentences = inputs.table("digest", "sentences").sort("leaf", "paragraph", "position")
    told = _story_materials(inputs, sentences)
    ranked = dict(zip(told, rank_headlines(list(told.values()), nlp, titles), strict=True))
    facts = inputs.table("stories", "stories").filter(pl.col("story").is_in(list(told)))
    stories = [
        outline.Story(story, leaf, score, ranked[story], Text(told[story].text, told[story].titles[0]))
        for story, leaf, score in facts.select("story", "leaf", "score").rows()
    ]
    over_paragraphs = outline.story_headlines(stories)

    named = _theme_headings(inputs, clusters, nlp, titles.keep_heading) if titles.heading == "theme" else {}
    themes = {cluster: heading for cluster, (_, heading) in named.items()}

    wholes = {}
    if titles.trimming == "published" or titles.heading == "headline":
        wholes = _cluster_materials(inputs, clusters, {story.id: story.leaf for story in stories}, told)
    if titles.trimming == "published":
        options = rank_headlines(list(wholes.values()), nlp, titles)
        over_clusters = outline.published_headlines(dict(zip(wholes, options, strict=True)))
    else:
        over_clusters = outline.cluster_headlines(clusters, stories, over_paragraphs, themes)

    headings = {cluster: text for cluster, (text, _) in named.items()} or outline.headline_titles(
        over_clusters, {cluster: key_phrases(whole, titles) for cluster, whole in wholes.items()}
    )
    listed = pl.DataFrame(
        [(cluster.id, headings.get(cluster.id, outline.OTHER_TOPICS)) for cluster in clusters],
        schema=["cluster", "title"],
        orient="row",
    )
    tables = {
        "headlines": _table("story", over_paragraphs),
        "headings": listed.join(_table("cluster", over_clusters), "cluster", "left", maintain_order="left"),
        "memory_headings": remember(themes),
    }
    return Output(tables=tables, items=len(stories) + len(clusters))


def _story_materials(inputs: Inputs, sentences: pl.DataFrame) -> dict[str, "Material"]:
    from conspectus.titles.gather import central_articles, materials

    central = central_articles(inputs.table("stories", "members"), sentences["story"])
    records = pl.concat([sentences["record"], central["record"]]).unique(maintain_order=True)
    articles = inputs.rows("filter", "articles", records, ["title", "text"]).join(
        inputs.rows("summarize", "summaries", records, ["starts", "ends", "summary"]), on="record"
    )
    return materials(sentences, central, articles)


def _cluster_materials(
    inputs: Inputs, clusters: list["Cluster"], leaf_of: Mapping[str, str], told: Mapping[str, "Material"]
) -> dict[str, "Material"]:
    """Each cluster's whole text, and the summaries of all its articles."""
    from conspectus.titles.headlines import Material

    members = inputs.table("topics", "members", ["record", "leaf"])
    members = members.with_columns(inputs.rows("summarize", "summaries", members["record"], ["summary"]))
    return {
        cluster.id: Material(
            [s for story, leaf in leaf_of.items() if leaf in cluster.leaves for s in told[story].paragraph],
            summaries=members.filter(pl.col("leaf").is_in(cluster.leaves))["summary"].to_list(),
        )
        for cluster in clusters
        if not cluster.holder
    }


def _theme_headings(
    inputs: Inputs, clusters: list["Cluster"], nlp: "Language", keep: float
) -> dict[str, tuple[str, "Heading"]]:
    from conspectus.titles.gather import cluster_samples, outlet_names, sample_texts
    from conspectus.titles.memory import recall
    from conspectus.titles.outline import theme_headings

    samples = cluster_samples(clusters, inputs.table("topics", "members", ["record", "id", "leaf"]))
    records = pl.Series(sorted({record for sample in samples.values() for record in sample}))
    texts = sample_texts(inputs.rows("filter", "articles", records, ["text", "title"]))
    return theme_headings(
        clusters,
        {cluster: [texts[record] for record in sample] for cluster, sample in samples.items()},
        nlp,
        ignored=outlet_names(inputs.table("dedupe", "articles", ["source"])["source"]),
        earlier=recall(inputs.previous("memory_headings")),
        keep=keep,
    )


def _table(key: str, headlines: Mapping[str, "Headline"]) -> pl.DataFrame:
    rows = [
        (
            name,
            line.text,
            line.source.record,
            line.source.id,
            line.source.start,
            line.source.end,
            line.source.text,
        )
        for name, line in headlines.items()
    ]
    return pl.DataFrame(rows, schema={key: pl.String, **_HEADLINE}, orient="row")


STAGE = Stage(
    "titles",
    1,
    needs=("digest", "topics", "stories", "dedupe", "filter", "summarize", "previous"),
    reads=("titles", "models.spacy"),
    compute=compute,
)
