"""quotes.parquet, and the quotations that the report shows."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from conspectus.annotate.words import content_words
from conspectus.languages.language import Language
from conspectus.report.model import Quote, Quotes, Section, walk
from conspectus.report.outline import passage
from conspectus.report.recalled import first_days, recalled_rows
from conspectus.report.texts import Texts
from conspectus.settings.quotes import QuoteSettings

_COLUMNS = ("speaker", "quote", "article", "start", "end", "published", "source", "storyline")
_LEAST_WORDS, _USUAL_WORDS, _MOST_WORDS = 5, 22, 60
"""Of a quotation that is shown. A sentence under the least is a stock phrase, and no sign of repetition."""
_ALIKE = 0.6
"""A quotation that shares this part of its words with another is a second wording of it."""
_AT_ONCE = 50_000


class _Said(NamedTuple):
    """A quotation that may be shown."""

    row: int
    speaker: str
    quote: str
    article: str
    start: int
    end: int
    date: str | None
    articles: int


def quote_table(quotes: pl.DataFrame, articles: pl.DataFrame) -> pl.DataFrame:
    """quotes.parquet, in date order."""
    about = articles.filter(status="reported", dropped=False)
    return (
        quotes.join(about.select("published", "source", "storyline", article="id"), on="article")
        .select(_COLUMNS)
        .sort("published", "article", "start", nulls_last=True)
    )


def without_echoes(kept: pl.DataFrame, quotes: pl.DataFrame, reported: pl.DataFrame) -> pl.DataFrame:
    """The `kept` rows of the `quote_table` that repeat no sentence of a dropped article's `quotes`."""
    dropped = quotes.join(reported.filter("dropped"), left_on="article", right_on="id", how="semi")
    if dropped.is_empty():
        return kept
    gone = _sentences(dropped.with_row_index("row").with_columns(storyline=None))
    kept = kept.with_row_index("row")
    echoes = _sentences(kept).join(gone, on="words", how="semi")
    return kept.join(echoes, on="row", how="anti", maintain_order="left").drop("row")


def chosen_quotes(
    quotes: pl.DataFrame,
    reported: pl.DataFrame,
    texts: Texts,
    sections: Sequence[Section],
    totals: pl.DataFrame,
    wanted: QuoteSettings,
    language: Language,
) -> Quotes:
    """The most repeated of each storyline that is told, and of the most widespread and the tracked people."""
    quotes = quotes.with_row_index("row").with_columns(date=pl.col("published").str.head(10))
    sentences = _sentences(quotes)
    quotes = first_days(quotes, sentences)
    told = [part.id for _, part in walk(sections) if part.paragraphs and part.kind == "topic"]
    quotes = quotes.with_columns(length=pl.col("quote").str.count_matches(r"\S+").cast(pl.Int64))
    repeated = _ranked(quotes, sentences, "storyline").filter(pl.col("articles") > 1)
    of_storyline = repeated.partition_by("storyline", as_dict=True)
    storylines = {
        key: _distinct(of_storyline[(key,)], wanted.per_storyline, language)
        for key in told
        if wanted.per_storyline and (key,) in of_storyline
    }
    # Undated quotations, and those of a person with few days, fill the places that other days leave.
    ranked = _ranked(quotes, sentences).sort(
        pl.int_range(pl.len()).over("speaker", "date"), maintain_order=True
    )
    speakers = totals.filter(pl.col("name").is_in(ranked["speaker"].unique().implode()), type="person")
    main = speakers.filter(
        (pl.int_range(pl.len()) < wanted.people) | (pl.col("tracked") & (wanted.people > 0))
    )
    people = {
        name: _distinct(ranked.filter(speaker=name), wanted.per_person, language) for name in main["name"]
    }
    shown = [said for own in (*storylines.values(), *people.values()) for said in own]
    recalled = recalled_rows([said.row for said in shown], quotes, sentences, reported, texts, language)
    for own in people.values():
        own.sort(key=lambda said: (said.date is None or said.row in recalled, said.row))
    quoted = reported.filter(pl.col("id").is_in([said.article for said in shown]))
    whole = dict(zip(quoted["id"], texts.of(quoted["record"]), strict=True))

    def cited(groups: dict[str, list[_Said]]) -> dict[str, list[Quote]]:
        return {
            key: [_quote(said, whole[said.article], recalled=said.row in recalled) for said in own]
            for key, own in groups.items()
        }

    return Quotes(storylines=cited(storylines), people=cited(people))


def _sentences(quotes: pl.DataFrame) -> pl.DataFrame:
    """Outlets cut a speech at different places and punctuate it differently, so its sentences are compared.

    A sentence's `words` are only a hash of them.
    """
    words = pl.col("words").str.replace_all(r"['’]", "").str.replace_all(r"\W+", " ").str.strip_chars()
    pieces = pl.col("quote").str.to_lowercase().str.extract_all(r"(?:\b\w{1,2}\.\w\.?|\bmr?s?\.|[^.?!…])+")
    return pl.concat(
        quotes.slice(start, _AT_ONCE)
        .select("row", "speaker", "article", "storyline", words=pieces)
        .explode("words")
        .with_columns(words)
        .filter(pl.col("words").str.count_matches(" ") >= _LEAST_WORDS - 1)
        .with_columns(pl.col("words").hash())
        for start in range(0, max(quotes.height, 1), _AT_ONCE)
    )


def _ranked(quotes: pl.DataFrame, sentences: pl.DataFrame, *within: str) -> pl.DataFrame:
    """Those fit to show, with `articles`: the most repeated first, on their first day, and of a usual length."""
    repeats = (
        sentences.with_columns(articles=pl.col("article").n_unique().over("speaker", "words", *within))
        .group_by("row")
        .agg(pl.col("articles").max())
    )
    length = pl.col("length")
    return (
        quotes.join(repeats, on="row")
        .filter(length <= _MOST_WORDS)
        .sort(-pl.col("articles").cast(pl.Int64), "late", (length - _USUAL_WORDS).abs() // 10, "row")
    )


def _distinct(ranked: pl.DataFrame, most: int, language: Language) -> list[_Said]:
    kept: list[tuple[_Said, set[str]]] = []
    for said in map(_Said._make, ranked.select(_Said._fields).iter_rows()):
        words = set(content_words(said.quote, language)) or {said.quote}
        if all(len(words & other) < _ALIKE * min(len(words), len(other)) for _, other in kept):
            kept.append((said, words))
        if len(kept) == most:
            break
    return [said for said, _ in kept]


def _quote(said: _Said, text: str, *, recalled: bool) -> Quote:
    before, after = passage(text, said.start, said.end)
    return Quote(
        text=said.quote,
        article=said.article,
        start=said.start,
        end=said.end,
        before=before,
        after=after,
        speaker=said.speaker,
        date=None if recalled else said.date,
        articles=said.articles,
    )
