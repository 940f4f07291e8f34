"""Where each story stands in the outline, as merges and drops move it."""

from collections.abc import Iterator, Sequence

import polars as pl

from conspectus.report.model import EditKind
from conspectus.report.outline import OutlineRow, outline_rows


class Tree:
    """From the stories stage's `outline` and `stories`. The two kinds of id never clash."""

    def __init__(self, outline: pl.DataFrame, stories: pl.DataFrame) -> None:
        self.schema = outline.schema
        self.parts: dict[str, OutlineRow] = {row["id"]: row for row in outline_rows(outline)}
        self.storyline_of: dict[str, str] = dict(stories.select("story", "storyline").rows())
        self.size: dict[str, int] = dict(stories.select("story", "articles").rows())
        self.merged: dict[str, str] = {}
        self.dropped: set[str] = set()
        """The stories and sections that are not to be told."""
        self.bins: set[str] = set()
        """The storylines that count the articles of dropped sections."""

    def __contains__(self, key: str) -> bool:
        return key in self.storyline_of or key in self.parts

    def current_id(self, key: str) -> str:
        """The id that it now goes by."""
        while key in self.merged:
            key = self.merged[key]
        return key

    def kind(self, key: str) -> EditKind:
        if key in self.storyline_of:
            return "story"
        return "storyline" if self.parts[key]["leaf"] and self.parts[key]["parent"] else "section"

    def path(self, key: str) -> list[str]:
        """The sections that hold a story, from the top down; or the same for a section, with itself."""
        part = self.parts[self.storyline_of.get(key, key)]
        return [*(self.path(part["parent"]) if part["parent"] else []), part["id"]]

    def children(self, key: str | None) -> list[str]:
        return [child for child, part in self.parts.items() if part["parent"] == key]

    def stories(self, key: str) -> list[str]:
        """Those that a section holds, or the story itself."""
        if key in self.storyline_of:
            return [key]
        within = set(self._below(key))
        return [story for story, storyline in self.storyline_of.items() if storyline in within]

    def holdings(self) -> dict[str, list[str]]:
        """The `stories` of all sections at once."""
        held: dict[str, list[str]] = {key: [] for key in self.parts}
        paths = {key: self.path(key) for key in self.parts}
        for story, storyline in self.storyline_of.items():
            for key in paths.get(storyline, ()):
                held[key].append(story)
        return held

    def merge(self, target: str, other: str) -> None:
        """A storyline that is merged into a section becomes one of its storylines."""
        if other in self.storyline_of:
            source = self.parts[self.storyline_of[other]]
            weight = source["score"] * self.size[other] / source["size"]
            self._carry(source["id"], self.storyline_of[target], self.size[other], weight)
            self.size[target] += self.size.pop(other)
            del self.storyline_of[other]
            self.merged[other] = target
            if not source["size"]:  # what its articles only recalled goes with them
                self.storyline_of |= dict.fromkeys(self.stories(source["id"]), self.storyline_of[target])
        elif self.parts[other]["leaf"] and self.parts[target]["leaf"]:
            self._carry(other, target, self.parts[other]["size"], self.parts[other]["score"])
            self.storyline_of |= dict.fromkeys(self.stories(other), target)
            self.merged[other] = target
        elif self.parts[other]["leaf"]:
            self._adopt(target, other)
        else:
            for child in self.children(other):
                self._adopt(target, child)
            self.merged[other] = target
        self.parts = {key: part for key, part in self.parts.items() if part["size"]}

    def drop(self, key: str) -> None:
        """A story's articles stay in its storyline. A section's go to a bin beside it, which only counts them."""
        stories = self.stories(key)
        self.dropped.update(stories)
        if key in self.storyline_of or key in self.bins:
            return
        part, within = self.parts[key], list(self._below(key))
        name = f"{part['parent']}-dropped" if part["parent"] else "dropped"
        empty: OutlineRow = {
            **part,
            "id": name,
            "kind": "other",
            "leaf": True,
            "size": 0,
            "score": 0.0,
            "keywords": [],
        }
        self.parts.setdefault(name, empty)["size"] += part["size"]
        self.storyline_of |= dict.fromkeys(stories, name)
        self.bins.add(name)
        self.dropped.update(within)
        for gone in within:
            del self.parts[gone]

    def outline(self, pinned: Sequence[str]) -> pl.DataFrame:
        """Among siblings, those that are or hold what is `pinned` come first."""
        leading = list(dict.fromkeys(key for pin in pinned for key in self.path(pin)))
        rows = list(self.parts.values())
        if self.merged:
            rows.sort(key=lambda row: (row["kind"] == "other", -row["score"]))
        rows.sort(key=lambda row: row["id"] in self.bins)
        rows.sort(key=lambda row: leading.index(row["id"]) if row["id"] in leading else len(leading))
        return pl.DataFrame(rows, schema=self.schema)

    def _below(self, key: str) -> Iterator[str]:
        yield key
        for child in self.children(key):
            yield from self._below(child)

    def _adopt(self, parent: str, key: str) -> None:
        """A section keeps one place for its leftovers."""
        part = self.parts[key]
        twins = [
            twin
            for twin in map(self.parts.__getitem__, self.children(parent))
            if twin["kind"] == part["kind"] == "other" and twin["leaf"] == part["leaf"]
        ]
        if twins:
            self.merge(twins[0]["id"], key)
        else:
            self._carry(part["parent"], parent, part["size"], part["score"])
            part["parent"] = parent

    def _carry(self, source: str | None, target: str, articles: int, weight: float) -> None:
        """Move articles and their weight from one part and those above it to another."""
        left, entered = set(self.path(source) if source else []), set(self.path(target))
        for key in left ^ entered:
            part, sign = self.parts[key], 1 if key in entered else -1
            part["size"] += sign * articles
            if part["kind"] == "topic":
                part["score"] = max(0.0, round(part["score"] + sign * weight, 6))
