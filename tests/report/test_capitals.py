"""The phrases by which the page's search finds names."""

import polars as pl
import pytest

from conspectus.document.capitals import capitalized, capitals_in, has_capitals, postings
from conspectus.languages.english import ENGLISH


def phrases(text, shown=""):
    articles = pl.select(*capitals_in(pl.lit(text)), shown=pl.lit(shown))
    return capitalized(articles, ENGLISH)[0].to_list()


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Burger King",
            "Prince Harry",
            "General Motors",
            "Bank of England",
            "Procter & Gamble",
            "AT&T",
            "eBay",
        ),
        *(
            "Ban Ki-moon",
            "Bashar al-Assad",
            "O’Reilly",
            "Donald J. Trump",
            "St. Louis",
            "3M",
            "Channel 4",
            "WHO",
        ),
        *("21st Century Fox", "The Hague", "Under Armour", "Rio de Janeiro", "Łódź", "Газпром", "Amazon.com"),
    ],
)
def test_a_name_is_kept_whole(name):
    assert phrases(f"It was, they said, about {name}’s plans.") == [name]


def test_openers_and_what_is_found_anyway_are_left_out():
    text = "But Acme left on Monday. The Oslo-based firm hired Ann Lee. Lee said so to Globex."
    assert phrases(text, shown="Globex buys") == ["Acme", "Ann Lee", "Oslo"]
    assert phrases("nothing at all") == []


def test_a_text_in_capitals_is_not_copied_into_the_page():
    text = "ACME SAID ITS PROFIT ROSE SHARPLY AFTER SELLING TWO MINES NEAR LIMA"
    assert phrases(text) == sorted(text.split())


def test_a_text_without_capitals_is_known_as_such():
    texts = pl.Series(["Acme left.", "acme left.", "غادرت الشركة"])
    assert pl.select(has_capitals(pl.lit(texts))).to_series().to_list() == [True, False, False]


def test_postings_step_from_article_to_article():
    assert postings(pl.Series([["B"], None, ["A", "B"], ["B"]])).to_dict(as_series=False) == {
        "phrase": ["A", "B"],
        "steps": [[2], [0, 2, 1]],
    }
