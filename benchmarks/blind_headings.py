"""A sheet on which a reader chooses between two reports' headings without knowing which is whose.

python benchmarks/blind_headings.py FOLDER FOLDER --out FOLDER

Both reports are on the same articles. Give the reader sheet.txt, and keep key.txt until the choices are made.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl
from reading import parts_of

TITLE = pl.coalesce(pl.col("title").replace("", None), "summary", pl.lit("")).str.head(160)
INSTRUCTIONS = (
    "Which heading would you print over these articles: A, B, either or neither? Mark any that is false.\n"
)


class Heading(NamedTuple):
    text: str
    report: Path


def disagreements(one: Path, other: Path) -> Iterator[tuple[list[Heading], pl.DataFrame]]:
    """The two headings and the articles of each section or storyline that the reports head differently."""
    theirs = {part["id"]: part["title"] for part, _ in parts_of(other)}
    for part, articles in parts_of(one):
        if theirs.get(part["id"], part["title"]) != part["title"]:
            yield [Heading(part["title"], one), Heading(theirs[part["id"]], other)], articles


def main(one: Path, other: Path, out: Path) -> None:
    sheet, key = [INSTRUCTIONS], []
    for number, (headings, articles) in enumerate(disagreements(one, other), 1):
        # Unseeded, so that the key to one sheet does not open the next.
        first, second = random.sample(headings, 2)
        shown = articles.sample(min(8, articles.height), seed=0).select(TITLE)
        lines = "".join(f"     {title}\n" for title in shown.to_series())
        sheet.append(f"{number}. A: {first.text}\n   B: {second.text}\n{lines}")
        key.append(f"{number}. A: {first.report}  B: {second.report}")
    out.mkdir(parents=True, exist_ok=True)
    (out / "sheet.txt").write_text("\n".join(sheet), encoding="utf-8")
    (out / "key.txt").write_text("\n".join(key), encoding="utf-8")
    print(f"{len(key)} headings differ.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs=2, type=Path, metavar="FOLDER")
    parser.add_argument("--out", type=Path, required=True, help="where to write sheet.txt and key.txt")
    arguments = parser.parse_args()
    main(*arguments.reports, arguments.out)
