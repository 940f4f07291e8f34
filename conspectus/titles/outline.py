"""Headings and headlines for a whole report, none the same as another."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from spacy.language import Language

from conspectus.titles.headings import name_siblings, unused
from conspectus.titles.headlines import Headline
from conspectus.titles.labels import Text
from conspectus.titles.naming import UNNAMED, Heading
from conspectus.titles.rake import Keyword

OTHER_TOPICS = "Other Topics"
_OFF_THEME = 0.4
"""What is left of a story's size where its section's heading does not cover it."""


@dataclass(frozen=True)
class Cluster:
    id: str
    parent: str | None
    holder: bool
    """Whether it only gathers minor clusters under "Other Topics"."""
    leaves: tuple[str, ...]
    """The leaves at or under it, in reading order."""


@dataclass(frozen=True)
class Story:
    """A story that has a paragraph."""

    id: str
    leaf: str
    score: float
    headlines: Sequence[Headline]
    """Best first."""
    text: Text


def outline_of(rows: Sequence[tuple[str, str | None, str]]) -> list[Cluster]:
    """Clusters from their id, parent and kind, in reading order."""

    def leaves(of: str) -> tuple[str, ...]:
        return tuple(leaf for id, parent, _ in rows if parent == of for leaf in leaves(id)) or (of,)

    return [Cluster(id, parent, kind == "other", leaves(id)) for id, parent, kind in rows]


def theme_headings(
    clusters: Sequence[Cluster],
    texts: Mapping[str, Sequence[Text]],
    nlp: Language,
    *,
    ignored: Collection[str] = (),
    earlier: Mapping[str, Heading] | None = None,
    keep: float = 0.75,
) -> dict[str, tuple[str, Heading]]:
    """A heading for each cluster but the holders. A minor cluster is a sibling of its holder's siblings."""
    above = {cluster.id: cluster.parent for cluster in clusters if cluster.holder}
    families: dict[str | None, list[str]] = {}
    for cluster in clusters:
        if not cluster.holder:
            families.setdefault(above.get(cluster.parent or "", cluster.parent), []).append(cluster.id)
    named: dict[str, tuple[str, Heading]] = {}
    for parent, family in families.items():
        headings = name_siblings(
            [texts[id] for id in family],
            nlp,
            taken=[OTHER_TOPICS, *(text for text, _ in named.values())],
            ignored=ignored,
            above=named[parent][1] if parent else None,
            earlier={at: earlier[id] for at, id in enumerate(family) if earlier and id in earlier},
            keep=keep,
        )
        named.update(zip(family, headings, strict=True))
    return named


def story_headlines(stories: Sequence[Story]) -> dict[str, Headline]:
    """Each story's best headline that no story before it has."""
    chosen: dict[str, Headline] = {}
    used: set[str] = set()
    for story in stories:
        chosen[story.id] = next((h for h in story.headlines if h.text not in used), story.headlines[0])
        used.add(chosen[story.id].text)
    return chosen


def cluster_headlines(
    clusters: Sequence[Cluster],
    stories: Sequence[Story],
    over_paragraphs: Mapping[str, Headline],
    headings: Mapping[str, Heading],
) -> dict[str, Headline]:
    """A leaf has its leading story's. A parent has that of its biggest story that fits its heading."""
    chosen: dict[str, Headline] = {}
    for cluster in clusters:
        inside = [story for leaf in cluster.leaves for story in stories if story.leaf == leaf]
        if cluster.holder or not inside:
            continue
        heading = headings.get(cluster.id, Heading())
        sizes = [story.score * (1 if heading.covers(story.text) else _OFF_THEME) for story in inside]
        leading = 0 if cluster.leaves == (cluster.id,) else sizes.index(max(sizes))
        chosen[cluster.id] = over_paragraphs[inside[leading].id]
    return chosen


def published_headlines(ranked: Mapping[str, Sequence[Headline]]) -> dict[str, Headline]:
    """For each cluster, its best headline that passes the title test and is no earlier cluster's."""
    chosen: dict[str, Headline] = {}
    for cluster, headlines in ranked.items():
        used = {headline.text for headline in chosen.values()}
        if best := next((h for h in headlines if h.passes and h.text not in used), None):
            chosen[cluster] = best
    return chosen


def headline_titles(
    headlines: Mapping[str, Headline], keywords: Mapping[str, Sequence[Keyword]]
) -> dict[str, str]:
    """Title each cluster by its headline, or for want of one by its top three key phrases."""
    titles: dict[str, str] = {}
    for cluster, phrases in keywords.items():
        joined = ", ".join(" ".join(phrase.words) for phrase in phrases[:3]).capitalize() or UNNAMED
        titles[cluster] = unused(headlines[cluster].text if cluster in headlines else joined, titles.values())
    return titles
