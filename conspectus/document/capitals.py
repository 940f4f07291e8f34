"""The capitalized phrases of each article, by which the page's search finds any name in it.

They are taken whole from the text. The candidates of the names stage are cut at titles, so that "Burger King" and
"Prince Harry" are not among them, and outside English they are only what a tagger saw in an article's start.
"""

import polars as pl

from conspectus.annotate.mentions import cues
from conspectus.languages.language import Language

_WORD = r"(?:(?:[ae][dlnrsz]-|[dl]['’])?\w*\p{Lu}\w*(?:[-&.]\w+|['’]\w\w+)*)"
_LINK = "|".join(["of the", "of", "for", "and", "&", "für", *sorted(cues.PARTICLES)])
_INITIAL = r"(?:(?:\p{Lu}\.)+|St\.) "
_PHRASE = (
    rf"(?:\d+(?:st|nd|rd|th) )?(?:{_INITIAL})*{_WORD}(?: (?:(?:{_LINK}) )*(?:{_INITIAL})*{_WORD})*(?: \d+)?"
)
_NAMELIKE = {"will", "may", "first", "one", "three", "six", "nine", "next", "under", "top", "front", "made"}
"""Stop words that also begin names."""
_LONGEST = 10
"""In words. A longer phrase is a sentence in capitals, of which only the single words are kept."""
_FEWEST_CAPITALS = 0.002


def capitals_in(whole: pl.Expr) -> list[pl.Expr]:
    """All that `capitalized` needs of an article's whole text: its phrases as `written`, and its pairs `inside`."""
    inside = whole.str.extract_all(r"\p{Ll},? \p{Lu}\p{Ll}* \p{Lu}\w*")
    return [whole.str.extract_all(_PHRASE).list.unique().alias("written"), inside.alias("inside")]


def capitalized(articles: pl.DataFrame, language: Language) -> pl.Series:
    """For each article, those of the `capitals_in` it that are not already within its `shown` words."""
    phrase, rows = pl.col("phrase"), articles.select("shown").with_row_index("row")
    found = articles.select(phrase="written").with_row_index("row").explode("phrase")
    written = found.select(phrase.unique().drop_nulls())
    inside = articles["inside"].explode().unique().str.replace(r"^\S+ ", "").unique()
    tidied = written.with_columns(tidy=_tidied(phrase, inside, language)).explode("tidy")
    tidied = tidied.filter(_may_be_a_name(pl.col("tidy"), language))
    found = found.join(tidied, on="phrase").select("row", phrase="tidy").unique()
    others = found.group_by("row").agg(others=phrase.str.join(" \n "))
    known = rows.join(others, on="row").select(
        "row", known=pl.format(" {} \n {} ", pl.col("shown").str.replace_all(r"[,;:“”\"]", " \n "), "others")
    )
    # Each phrase stands once among the others. If it stands twice, a longer one or the shown words have it.
    times = pl.col("known").str.count_matches(pl.format(" {} ", phrase), literal=True)
    kept = found.join(known, on="row").filter(times == 1).group_by("row").agg(phrase.sort())
    table = rows.join(kept, on="row", how="left", maintain_order="left")
    return table["phrase"].fill_null([])


def has_capitals(text: pl.Expr) -> pl.Expr:
    """Some scripts have none, and some archives are in lower case."""
    return text.str.count_matches(r"\p{Lu}") > _FEWEST_CAPITALS * text.str.len_chars()


def postings(phrases: pl.Series) -> pl.DataFrame:
    """The phrases in order, and for each the steps from one of its articles to the next, which compress well."""
    is_same = pl.col("phrase") == pl.col("phrase").shift()
    return (
        pl.DataFrame({"phrase": phrases})
        .with_row_index("at")
        .explode("phrase")
        .drop_nulls()
        .sort("phrase", "at")
        .with_columns(steps=pl.when(is_same).then(pl.col("at").cast(pl.Int32).diff()).otherwise("at"))
        .group_by("phrase", maintain_order=True)
        .agg("steps")
    )


def _tidied(phrase: pl.Expr, inside: pl.Series, language: Language) -> pl.Expr:
    """A list: the phrase without a word that only opens its sentence, and without an ending such as "-based".

    `inside` has the pairs of words that are capitalized within a sentence too, such as "The Hague".
    """
    first = phrase.str.extract(r"^(\p{Lu}\p{Ll}*) ").str.to_lowercase()
    opens = first.is_in(list(set(language.stop_words) - _NAMELIKE))
    opens &= ~phrase.str.extract(r"^(\w+ \w+)").is_in(inside.implode())
    rest = phrase.str.replace(rf"^\S+ (?:(?:{_LINK}) )*", "")
    bare = pl.when(opens).then(rest).otherwise(phrase).str.replace(r"-\p{Ll}+ed$", "")
    words = bare.str.split(" ")
    return pl.when(words.list.len() > _LONGEST).then(words).otherwise(pl.concat_list(bare))


def _may_be_a_name(phrase: pl.Expr, language: Language) -> pl.Expr:
    """Of the stop words, those in capitals may be, such as "WHO"."""
    common = {word.capitalize() for word in set(language.stop_words) - _NAMELIKE}
    ordinary = phrase.str.replace(r"['’](?:ll|re|ve)$", "").is_in(
        [*common, *map(str.capitalize, language.calendar.weekdays)]
    )
    return ~ordinary & phrase.str.contains(r"\p{Lu}") & phrase.str.len_chars().is_between(2, 120)
