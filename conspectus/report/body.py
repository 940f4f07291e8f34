"""The report's sections with the tables that they are made from, so that an editor can have them made again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from conspectus.analysis.tables import Previous
from conspectus.languages.language import Language
from conspectus.report.accounts import date_range
from conspectus.report.differences import headed_changes, largest, section_headings, told_dates
from conspectus.report.ids import LEFTOVERS, LEVELS, recalled_ids, with_ids
from conspectus.report.model import Changes, Edit, Paragraph, Section, Volume, copied, paragraphs_of, walk
from conspectus.report.outline import (
    BIGGEST_STORIES,
    MAIN_STORYLINES,
    Drafts,
    build_sections,
    told_words,
    volume_of,
)
from conspectus.report.texts import Texts


@dataclass(frozen=True)
class Body:
    articles: pl.DataFrame
    reported: pl.DataFrame
    drafts: Drafts
    sections: list[Section]
    changes: Changes | None
    volume: Volume | None = None
    earlier: frozenset[str] = frozenset()
    """The ids of the previous edition's sections and storylines."""
    edits: list[Edit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def under(self, ids: Mapping[str, str]) -> "Body":
        """A copy with the ids to show in place of the stages' own."""
        # On a third level, the holder of minor topics is in no column of the articles.
        holders = self.drafts.outline.filter(~pl.col("id").is_in(list(ids))).select("id", "parent").rows()
        ids = {key: f"{ids[parent]}-{LEFTOVERS}" for key, parent in holders} | dict(ids)
        sections = copied(self.sections)
        parts: list[Section | Paragraph] = [section for _, section in walk(sections)]
        for part in parts + paragraphs_of(sections):
            part.id = ids[part.id]
        changes = self.changes and self.changes.model_copy(deep=True)
        for item in changes.items if changes else []:
            item.key = item.key if item.kind == "name" else ids.get(item.key, item.key)
            item.section = item.section and ids.get(item.section, item.section)
        tables = {name: with_ids(table, ids, *LEVELS, "part") for name, table in vars(self.drafts).items()}
        tables["outline"] = with_ids(tables["outline"], ids, "id", "parent")
        articles, reported = (with_ids(table, ids, *LEVELS) for table in (self.articles, self.reported))
        return Body(articles, reported, replace(self.drafts, **tables), sections, changes, self.volume)

    def main(self, heaviest: Sequence[str]) -> list[str]:
        """The storylines that are or tell what is pinned, before the heaviest."""
        return _ahead([storyline for storyline, _ in self._pinned()], heaviest, MAIN_STORYLINES)

    def biggest(self, stories: Sequence[str]) -> list[str]:
        return _ahead([story for _, story in self._pinned()], stories, BIGGEST_STORIES)

    def _pinned(self) -> list[tuple[str, str]]:
        """A storyline and a story for each pin. For a section they are its first storyline and that one's largest."""
        told = [section for _, section in walk(self.sections) if section.paragraphs]
        places = {story.id: (section.id, story.id) for section in told for story in section.paragraphs}
        for _, section in walk(self.sections):
            if first := next((part for _, part in walk([section]) if part.paragraphs), None):
                places[section.id] = first.id, largest(first.paragraphs)[0].id
        return [places[edit.ids[0]] for edit in self.edits if edit.action == "pin"]


def drafted(
    articles: pl.DataFrame,
    reported: pl.DataFrame,
    drafts: Drafts,
    changes: pl.DataFrame,
    tally: Changes | None,
    previous: Previous,
    texts: Texts,
    language: Language,
) -> Body:
    """Before any edit, with the stages' own ids. `tally` counts the articles that came and went, in an edition."""
    period = date_range(reported["published"])
    volume = volume_of(reported["published"], *period["mostly"] or (period["oldest"], period["newest"]))
    headings = previous("memory_section_titles")
    earlier = {} if headings is None else dict(headings.rows())
    sections = build_sections(drafts, reported, volume, earlier, texts, language)
    if tally:
        items = headed_changes(
            changes, sections, earlier, previous("memory_told"), reported.filter("added"), language
        )
        tally = tally.model_copy(update={"items": items})
    return Body(articles, reported, drafts, sections, tally, volume, frozenset(earlier))


def with_shown_ids(
    body: Body, shown: dict[str, str], inherited: dict[str, str]
) -> tuple[Body, dict[str, pl.DataFrame]]:
    """The drafted body under the ids that a reader sees, and what the next edition needs to know of it."""
    ids = shown | recalled_ids(body.drafts.stories, shown, inherited)
    memory = {
        "memory_section_titles": section_headings(body.sections),
        "memory_words": told_words(body.drafts),
        "memory_told": told_dates(body.sections),
        "memory_ids": pl.DataFrame(sorted(ids.items()), ["key", "shown"], orient="row"),
    }
    earlier = frozenset(inherited.get(key, key) for key in body.earlier)
    return replace(body.under(inherited | ids), earlier=earlier), memory


def _ahead(pinned: Sequence[str], others: Sequence[str], most: int) -> list[str]:
    return list(dict.fromkeys([*pinned, *others]))[: max(most, len(set(pinned)))]
