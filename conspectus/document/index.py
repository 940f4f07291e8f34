"""The page's index of articles: which ones it holds, and their packing.

It is three JSON objects, each compressed and in Base64, and parted by spaces: the articles, their capitalized
phrases, and the report. The first two are most of the work, and have no word that an editor can write.
"""

import base64
import gzip
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from conspectus.analysis.tables import looked_up
from conspectus.annotate.mentions import gazetteer
from conspectus.document.capitals import capitalized, capitals_in, has_capitals, postings
from conspectus.document.draft import options_of
from conspectus.edits.carried import Carried
from conspectus.languages.language import Language
from conspectus.report.model import ReportData, walk
from conspectus.report.texts import Texts
from conspectus.report.wording import anchor, headline_of, web_address

_BYTES_EACH, _LEAST_ROOM = 260, 1_000_000
"""The packed articles may take this much for each article that the setting allows."""
_BYTES_WITH_PHRASES = 360
"""And this much with the capitalized phrases, which get the room that the articles leave."""
_TITLE, _LEAD = 200, 260
_OPENING, _SHORTEST_LEAD = 4, 50


class PackedArticles(NamedTuple):
    text: str
    places: pl.DataFrame
    """The `label`, `story` and `storyline` of each, in the order in which they are packed."""


def leading(reported: pl.DataFrame, ranks: pl.DataFrame, cited: Iterable[str], most: int) -> pl.DataFrame:
    """The cited articles, then the central ones of every story in proportion to its size. `ranks` has id and nth."""
    quota = pl.len().over("story") / (2 * pl.col("nth") + 1)
    return (
        reported.join(ranks.select("id", "nth"), on="id")
        .with_columns(own_link=pl.col("url").is_unique())
        .sort(pl.col("id").is_in(list(cited)), quota, "id", descending=[True, True, False])
        .head(most)
        .select(
            *("id", "record", "own_link", "source", "outlets", "url", "label", "story", "storyline"),
            *("names", "added", "title", "subtitle", "published"),
        )
    )


def index_table(
    articles: pl.DataFrame, texts: Texts, site_text: pl.Series, language: Language
) -> pl.DataFrame:
    """The `leading` articles as the page lists them."""
    articles = looked_up(articles, texts.spans).with_row_index("rank")
    table = pl.concat(_listed(batch, site_text) for batch in texts.beside(articles)).sort("rank")
    shown = table.with_columns(shown=pl.concat_str("title", "lead", separator=" \n "))
    return table.drop("rank", "written", "inside").with_columns(phrases=capitalized(shown, language))


def _listed(articles: pl.DataFrame, site_text: pl.Series) -> pl.DataFrame:
    """A lead is no subhead and no site text."""
    sentences = articles.select(
        pl.concat_list(
            pl.col("text").str.slice(start, pl.col("ends").list.get(nth, null_on_oob=True) - start)
            for nth in range(_OPENING)
            for start in [pl.col("starts").list.get(nth, null_on_oob=True)]
        )
    ).to_series()
    sound = (pl.element().str.len_chars() >= _SHORTEST_LEAD) & ~pl.element().is_in(site_text.implode())
    lead = pl.coalesce(sentences.list.filter(sound).list.first(), "text")
    return articles.select(
        *(
            "rank",
            "id",
            "own_link",
            "source",
            "outlets",
            "url",
            "label",
            "story",
            "storyline",
            "names",
            "added",
        ),
        *capitals_in(pl.concat_str("title", "subtitle", "text", separator="\n", ignore_nulls=True)),
        title=_cut(pl.col("title").fill_null(""), _TITLE),
        lead=_cut(lead, _LEAD),
        day=pl.col("published").str.head(10),
        cased=has_capitals(pl.col("text")),
    )


def packed_articles(
    index: pl.DataFrame, names: pl.DataFrame, most: int, aliases: Mapping[str, Sequence[str]]
) -> PackedArticles:
    """Where they would take too much room, the last articles lose their phrases, or go."""
    known = _known_as(aliases)
    names = names.select("name", "aliases", "articles").with_columns(
        known=pl.Series([known.get(name, []) for name in names["name"]], dtype=pl.List(pl.String))
    )
    room = max(_LEAST_ROOM, _BYTES_EACH * most)
    index, articles = _fitted(index.with_row_index("rank"), room, lambda own: _articles(own, names))
    listed, room = _as_listed(index), max(_LEAST_ROOM, _BYTES_WITH_PHRASES * most) - len(articles)
    _, phrases = _fitted(index, room, lambda own: _phrases(listed, own.height))
    return PackedArticles(f"{articles} {phrases}", listed.select("label", "story", "storyline"))


def packed(articles: PackedArticles, report: ReportData, carried: Carried | None = None) -> str:
    """The whole index."""
    content = _report(articles.places, report) | {"carried": (carried or Carried()).model_dump()}
    return f"{articles.text} {_pack(json.dumps(content, ensure_ascii=False, separators=(',', ':')))}"


def _fitted(
    index: pl.DataFrame, room: int, content: Callable[[pl.DataFrame], pl.DataFrame]
) -> tuple[pl.DataFrame, str]:
    """The first articles whose content fits, and that content packed. It is one row, written as one object."""
    while len(text := _pack(content(index).write_ndjson())) > room and index.height:
        index = index.head(max(0, int(0.98 * index.height * room / len(text))))
    return index, text


def _pack(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()


def _as_listed(index: pl.DataFrame) -> pl.DataFrame:
    return index.sort("day", "storyline", "story", "title", "source", nulls_last=True, maintain_order=True)


def _phrases(listed: pl.DataFrame, read: int) -> pl.DataFrame:
    """Those of the first so many articles by rank."""
    is_read = pl.col("rank") < read
    phrases = postings(listed.select(pl.when(is_read).then("phrases")).to_series())
    uncased = listed.filter(is_read, ~pl.col("cased")).height
    return phrases.select(phrases=pl.struct(pl.all().implode(), read=read, uncased=uncased))


def _articles(index: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """They are in columns, which compress better than rows, and give their outlets and names by number."""
    index = _as_listed(index)
    urls = pl.Series("url", list(map(web_address, index["url"])), pl.String)
    outlets = pl.concat([index["source"], index["outlets"].explode()]).drop_nulls().unique().sort()
    columns = index.with_columns(urls).select(
        *("title", "lead", "day", "url"),
        # An article is pinned by its link, unless only its id tells it from others.
        pl.when(pl.col("url").is_null() | ~pl.col("own_link")).then("id"),
        pl.col("added").cast(pl.Int8),
        _numbers(pl.col("source"), outlets.to_list()),
        pl.col("outlets").list.eval(_numbers(pl.element(), outlets.to_list())),
        pl.col("names").list.eval(_numbers(pl.element(), names["name"].to_list())),
    )
    return columns.select(articles=pl.struct(pl.all().implode())).with_columns(
        outlets=outlets.implode(), names=names.to_struct().implode()
    )


def _report(places: pl.DataFrame, report: ReportData) -> dict[str, Any]:
    sections = [section for _, section in walk(report.sections)]
    parents = {part.id: section.id for section in sections for part in section.sections}
    stories = [(story, section) for section in sections for story in section.paragraphs]
    numbers = places.select(
        _numbers(pl.col("label"), list(report.names.labels)),
        _numbers(pl.col("story"), [story.id for story, _ in stories]),
        section=_numbers(pl.col("storyline"), [section.id for section in sections]),
    )
    return {
        "edition": report.edition and report.edition.date,
        "command": "timeline" if options_of(report).layout == "timeline" else "report",
        "capitalsAreNames": report.language.names_by_capitals,
        "reported": report.counts.reported,
        "places": numbers.to_dict(as_series=False),
        "labels": list(report.names.labels),
        "sections": [
            section.model_dump(include={"id", "title", "articles", "kind"})
            | {"anchor": anchor("section", section.id), "parent": parents.get(section.id)}
            | {"text": " ".join(sentence.text for sentence in section.summary)}
            for section in sections
        ],
        "stories": [
            story.model_dump(include={"id", "date", "articles"})
            | {
                "title": headline_of(story),
                "text": " ".join(sentence.text for sentence in story.sentences),
                "anchor": anchor("story", story.id),
                "storyline": section.title,
                "parent": section.id,
            }
            for story, section in stories
        ],
    }


def _known_as(aliases: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """What else a name goes by, whether or not an article writes it so."""
    known = {name: list(others) for name, others in aliases.items()}
    for key, name in (gazetteer.places() | gazetteer.bodies()).items():
        known.setdefault(name, []).append(key)
    return known


def _numbers(values: pl.Expr, known: list[str]) -> pl.Expr:
    return values.cast(pl.Enum(known), strict=False).to_physical()


def _cut(text: pl.Expr, limit: int) -> pl.Expr:
    cut = text.str.head(limit).str.replace(r"\s\S*$", "") + "…"
    return pl.when(text.str.len_chars() > limit).then(cut).otherwise(text).str.replace_all(r"\s+", " ")
