"""What changed since the previous edition, under the titles that a reader knows."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from conspectus.report.model import Change, Changes, Section, paragraphs_of, walk
from conspectus.report.wording import shortened


def section_titles(sections: Sequence[Section]) -> pl.DataFrame:
    """What the next edition needs to name a topic that is gone by then.

    A title that is a headline is not kept: its article may be withdrawn meanwhile.
    """
    rows = [(section.id, section.title) for _, section in walk(sections) if section.title != section.headline]
    return pl.DataFrame(rows, schema={"id": pl.String, "title": pl.String}, orient="row")


def titled_changes(
    changes: pl.DataFrame,
    meta: Mapping[str, Any],
    sections: Sequence[Section],
    earlier: pl.DataFrame | None,
    central: pl.DataFrame,
) -> Changes | None:
    """None without a previous edition.

    `earlier` is its `section_titles`, and `central` the title of each story's most central article, for a
    story that has no paragraph. What has no name at all is passed over.
    """
    if not meta["linked"]:
        return None
    titles = {
        "topic": dict([] if earlier is None else earlier.rows())
        | {section.id: section.title for _, section in walk(sections)},
        "story": dict(central.select("story", "title").rows())
        | {story.id: story.headline or story.sentences[0].text for story in paragraphs_of(sections)},
    }
    items = []
    for row in changes.iter_rows(named=True):
        title = titles[row["kind"]].get(row["key"]) if row["kind"] in titles else row["key"]
        if title := title or row["label"]:
            items.append(Change.model_validate(row | {"title": shortened(title, 500)}))
    return Changes(added=meta["added"], withdrawn=meta["withdrawn"], items=items)
