"""From the articles' bags to the tables of their topics."""

import polars as pl

from conspectus.analysis.tables import Previous
from conspectus.analysis.topics.memory import earlier_count, recall, remember
from conspectus.analysis.topics.outline import clusters_table, members_table, outline
from conspectus.analysis.topics.partition import suited_count
from conspectus.analysis.topics.related import are_headlines, with_related
from conspectus.analysis.topics.rules import PUBLISHED_K
from conspectus.analysis.topics.stored_bags import SITE_TEXT, SUMMARY, TEXT, StoredBags
from conspectus.analysis.topics.tree import grow_tree
from conspectus.languages.language import Language
from conspectus.models.vectors import knows_language
from conspectus.settings.topics import Topics


def topic_tables(
    articles: pl.DataFrame,
    stored: StoredBags,
    previous: Previous,
    topics: Topics,
    language: Language,
    *,
    top_down: bool,
    model: str,
    seed: int,
) -> dict[str, pl.DataFrame]:
    """`articles` has `record` and `id`. With `top_down`, as published, large topics are split into subtopics."""
    counts = TEXT if topics.text == "documents" else SUMMARY
    bags = stored.of(articles["record"], counts - SITE_TEXT)
    if not top_down and are_headlines(bags) and knows_language(model, language):
        words = stored.spellings(list(bags.stems))
        bags = with_related(bags, [words[stem] for stem in bags.stems], model)
    earlier = previous("memory_topics"), previous("memory_topic_members")
    k = topics.k or (
        PUBLISHED_K if top_down else suited_count(bags.counts, earlier_count(earlier[0]), topics, seed)
    )
    recipe = f"{k} {topics.method} {topics.text}"
    memory = recall(*earlier, articles["record"], recipe)
    root = grow_tree(bags, k, topics, seed, memory, split=top_down)
    entries = list(outline(root, topics))
    spelling = stored.spellings([stem for cluster in root.walk() for stem in cluster.profile])
    members = members_table(entries, articles)
    return {
        "clusters": clusters_table(entries, spelling, topics.score),
        "members": members,
        "memory_topics": remember(root, spelling, recipe, memory),
        "memory_topic_members": members.select("record", "topic", "leaf", "probability"),
    }
