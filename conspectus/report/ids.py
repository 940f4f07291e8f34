"""The ids that a report shows. The stages count their groups, so their `s5` is another story in another run.

A shown id is a hash of the group's articles: two reports share it only for the very same group. In a series, a
group keeps the id that it was first shown with. Sections keep their numbers, which are those of their topics.
"""

import hashlib
import re
from collections.abc import Mapping

import polars as pl

from conspectus.analysis.tables import Previous
from conspectus.earlier_releases import unchanged_ids
from conspectus.report.texts import Texts

LEVELS = ("story", "section", "subsection", "storyline")
"""The columns of articles.parquet that hold ids. An id in several belongs to the first."""
LEFTOVERS = "other"
_DIGITS, _OPENING = 9, 200
_NUMBERED = re.compile(r"([a-z]+)\d[\d-]*")


def is_counted(key: str) -> bool:
    """Whether the id is a mere number in its report, as those of earlier releases are."""
    return not re.search(rf"\d{{{_DIGITS}}}", key)


def marks(articles: pl.DataFrame | pl.LazyFrame) -> pl.Series:
    """What tells each row of articles.parquet from others in any report; null if it has no words.

    It is not the article's id, which may be a row number. The `text` counts only where there is no title.
    """
    has_text = "text" in articles.collect_schema()
    text = pl.col("text").str.head(4 * _OPENING) if has_text else pl.lit(None, pl.String)
    title, opening = (
        words.str.to_lowercase().str.replace_all(r"\W", "").str.head(_OPENING).replace("", None)
        for words in (pl.col("title"), text)
    )
    time = pl.col("published").str.to_datetime("%Y-%m-%dT%H:%M:%S%.f%:z", strict=False).dt.epoch("s")
    facts = pl.concat_str(
        pl.coalesce(title, opening), time.fill_null(0), pl.col("source").fill_null(""), separator="\n"
    )
    found = articles.lazy().select(facts).collect(engine="streaming").to_series()
    return pl.Series("mark", [fact and _sha256(fact)[:12] for fact in found], pl.String)


def with_marks(articles: pl.DataFrame, texts: Texts) -> pl.DataFrame:
    """Articles that hold no text, with the `mark` of each."""
    marked = articles.with_columns(marks(articles)).with_row_index("row")
    untitled = marked.filter(pl.col("mark").is_null())
    found = pl.concat(batch.select("row", marks(batch)) for batch in texts.beside(untitled))
    return marked.update(found, on="row").drop("row")


def shown_ids(articles: pl.DataFrame, inherited: Mapping[str, str]) -> dict[str, str]:
    """The id to show for each of the stages' ids in marked `articles`. `inherited` is the previous edition's."""
    reported = articles.filter(status="reported")
    reported = reported.with_columns(member=pl.concat_str("id", "mark", ignore_nulls=True))
    ids = {key: inherited[key] for key in sorted(set(reported["topic"])) if key in inherited}
    taken = set(inherited.values())
    for level in LEVELS:
        groups = reported.drop_nulls(level).group_by(level).agg(pl.col("member").sort().str.join("\n"))
        for key, members in groups.sort("member").rows():
            if key in ids or key in inherited:
                ids[key] = ids.get(key) or inherited[key]
            elif level == "section":
                ids[key] = key
            elif numbered := _NUMBERED.fullmatch(key):
                ids[key] = _unused(numbered[1], f"{level}\n{members}", taken)
                taken.add(ids[key])
            else:
                parent = key.removesuffix(f"-{LEFTOVERS}")
                ids[key] = ids.get(parent, parent) + key.removeprefix(parent)
    return ids


def recalled_ids(
    stories: pl.DataFrame, ids: Mapping[str, str], inherited: Mapping[str, str]
) -> dict[str, str]:
    """The ids of `stories` with no article of their own. They go by storyline and day, or by their sentence."""
    taken, found = {*ids.values(), *inherited.values()}, {}
    for key, storyline, day in (
        stories.filter(~pl.col("story").is_in(list(ids))).select("story", "storyline", "day").rows()
    ):
        found[key] = inherited.get(key) or _unused("s", f"{ids[storyline]}\n{day or key}", taken)
        taken.add(found[key])
    return found


def inherited_ids(previous: Previous) -> dict[str, str]:
    """The ids that the previous edition showed, by the stages' own."""
    ids = previous("memory_ids")
    return unchanged_ids(previous) if ids is None else dict(ids.rows())


def earlier_places(previous: Previous, inherited: dict[str, str]) -> pl.DataFrame | None:
    """The `story`, `section` and `storyline` of each article of the previous edition, as it showed them."""
    stories, storylines = (previous(f"memory_{name}_members") for name in ("story", "storyline"))
    if stories is None or storylines is None:
        return None
    places = stories.join(storylines, on="record").select("story", "section", storyline="key")
    return with_ids(places, inherited, *LEVELS)


def with_ids(table: pl.DataFrame, ids: Mapping[str, str], *columns: str) -> pl.DataFrame:
    """The table with the shown ids, in whichever of these columns of text it has."""
    held = [name for name in columns if table.schema.get(name) == pl.String]
    return table.with_columns(
        pl.Series(name, [ids.get(key, key) for key in table[name].to_list()], pl.String) for name in held
    )


def _unused(prefix: str, members: str, taken: set[str]) -> str:
    hashed = _sha256(members)
    while (key := f"{prefix}{int(hashed, 16) % 10**_DIGITS:0{_DIGITS}}") in taken:
        hashed = _sha256(hashed)
    return key


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
