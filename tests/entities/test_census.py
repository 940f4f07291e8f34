from functools import partial

import polars as pl
import pytest

from conspectus.analysis.entities import learning
from conspectus.analysis.entities.census import merged, registered, take_census, tally
from conspectus.analysis.entities.common import own_words
from conspectus.analysis.entities.learning import learn_names, sample_of
from conspectus.analysis.entities.verdicts import recognized_kinds
from conspectus.annotate.mentions.capitals import find_candidates
from conspectus.languages.english import ENGLISH
from conspectus.models.spacy_pipelines import load_spacy
from conspectus.settings.entities import Entities
from conspectus.settings.models import Models


def totals(texts, source=None, **settings):
    table = pl.DataFrame({"record": [f"{n:03}" for n in range(len(texts))], "text": texts})
    candidates = find_candidates(table.rows())
    articles = table.select("record", tokens=pl.lit(100), source=pl.lit(source).cast(pl.String))
    chosen, judge = Entities(**settings), partial(recognized_kinds, load_spacy(Models().spacy, ("ner",)))
    sampled = pl.col("record").is_in(sample_of(articles).implode())
    sample = candidates.filter(sampled), dict(table.filter(sampled).rows())
    register, site_text = learn_names(articles, *sample, judge, chosen, ENGLISH)
    mentions = registered(tally([own_words(candidates, site_text)], register), articles, register.entities)
    census = take_census(mentions, [table], register.entities, chosen)
    found, _ = merged([census], register.entities, chosen)
    return {row["name"]: row for row in found.iter_rows(named=True)}


def counts(texts, **settings):
    return {name: (row["type"], row["mentions"]) for name, row in totals(texts, **settings).items()}


def test_a_surname_is_resolved_in_its_own_article():
    texts = [
        "The mayor, Helen Baxter, opened the bridge. Baxter said it was late. Ms Baxter's aide agreed.",
        "The striker Peter Baxter scored twice. Baxter said he was tired.",
    ]
    assert counts(texts) == {"Helen Baxter": ("person", 3), "Peter Baxter": ("person", 2)}


def test_namesakes_in_one_article_follow_titles_then_the_last_named():
    texts = [
        "Helen Baxter spoke. Mrs Baxter said no.",
        "Peter Baxter spoke. Mr Baxter said yes.",
        "Peter Baxter came with Helen Baxter. Mr Baxter said little.",
        "Helen Baxter came. Baxter said no. Veteran Peter Baxter came. Baxter said yes. Baxter left.",
    ]
    assert counts(texts) == {"Helen Baxter": ("person", 5), "Peter Baxter": ("person", 7)}


def test_a_surname_with_one_bearer_counts_where_the_full_name_is_missing():
    texts = ["President Helen Baxter spoke. Baxter said no.", "The vote went against Baxter."]
    assert counts(texts) == {"Helen Baxter": ("person", 3)}


def test_a_surname_that_is_a_country_needs_a_person_in_the_article():
    texts = ["The coach Peter Jordan resigned. Jordan said he was tired.", "Rain fell in Jordan."]
    assert counts(texts) == {"Peter Jordan": ("person", 2), "Jordan": ("place", 1)}


def test_a_title_makes_a_person_of_a_name_that_ends_like_a_place():
    texts = ["They asked Ken Park about it. Mr Park said no.", "They walked in Elm Park."]
    assert counts(texts) == {"Ken Park": ("person", 2), "Elm Park": ("place", 1)}


def test_countries_are_merged_and_nationalities_months_and_openers_are_no_names():
    texts = [
        "Analysts say the US and Britain will meet in January. Talks with American and British envoys go on.",
        "Meanwhile the U.S. told the UK that analysts expect talks. The United States' envoy left on Friday.",
    ]
    found = totals(texts)
    assert {name: row["mentions"] for name, row in found.items()} == {"United States": 3, "United Kingdom": 2}
    assert found["United States"]["aliases"] == ["United States", "U.S.", "US"]


def test_organizations_are_merged():
    texts = [
        "The Harbour Safety Board (HSB) met. The HSB said that the Department of Fisheries was slow.",
        "The Fisheries Department blamed Norvex Ltd. A Norvex spokesman blamed the HSB's rules.",
    ]
    found = totals(texts).values()
    assert sorted((row["type"], row["mentions"], sorted(row["aliases"])) for row in found) == [
        ("organization", 2, ["Department of Fisheries", "Fisheries Department"]),
        ("organization", 2, ["Norvex"]),
        ("organization", 4, ["HSB", "Harbour Safety Board"]),
    ]


def test_a_short_form_of_two_bodies_does_not_join_them():
    text = "The {} Water Board met, and the Water Board said no."
    found = totals([text.format("Northfield"), text.format("Southfield")])
    assert {"Northfield Water Board", "Southfield Water Board"} <= set(found)


def test_an_acronym_with_a_plural_is_a_common_noun():
    assert counts(["The shop sold the DVD to Peru. It has more DVDs."]) == {"Peru": ("place", 1)}


def test_what_one_outlet_prints_under_every_article_is_not_counted():
    footer = " Please share this story with the Norvex Group and all of its many readers."
    texts = [f"Rain fell in Peru {'and fell ' * n}for {n} days." + footer for n in range(12)]
    assert set(totals(texts, source="gazette")) == {"Peru"}
    assert set(totals(texts)) == {"Peru", "Norvex Group"}


def test_tracked_names_count_however_rare_or_typed():
    texts = [
        "Prices rose in Britain, and inflation hurt Peru. Inflation (a+b) is who-knows-what, said the UK."
    ]
    found = totals(texts, track=["uk", "INFLATION", "(a+b)", "WHO", "Nobody Known"], limit=1)
    assert {name: row["mentions"] for name, row in found.items() if row["tracked"]} == {
        "United Kingdom": 2,
        "INFLATION": 2,
        "(a+b)": 1,
        "WHO": 0,
        "Nobody Known": 0,
    }
    assert found["INFLATION"]["type"] is None


def test_a_tracked_name_beyond_the_limit_is_typed_and_counted_with_its_surname():
    texts = ["Rain fell in Peru."] * 2 + [
        "The report was written by Helen Baxter. Ms Baxter said it was late."
    ]
    assert counts(texts, track=["helen baxter"], limit=1)["Helen Baxter"] == ("person", 2)


def test_the_users_aliases_overrule():
    texts = ["Norvex Ltd was sold.", "Solway Inc was sold."]
    assert counts(texts, aliases={"Solway": ["norvex"]}) == {"Solway": ("organization", 2)}


def test_articles_outside_the_sample_are_counted(monkeypatch):
    monkeypatch.setattr(learning, "SAMPLE_WORDS", 100)
    texts = ["Mrs Helen Baxter spoke.", "Helen Baxter flew to Peru. Baxter landed."]
    assert counts(texts) == {"Helen Baxter": ("person", 3), "Peru": ("place", 1)}


@pytest.mark.parametrize("text", ["", "no names here", "ALL IN CAPITALS AND NO MORE THAN THAT"])
def test_a_text_without_names(text):
    assert totals([text]) == {}


def test_an_outlet_counts_only_in_the_articles_of_others():
    texts = [f"The mayor, Helen Baxter, told Politico on day {n} that the bridge was late." for n in range(4)]
    assert "Politico" not in totals(texts, source="politico.com")
    found = totals(texts, source=pl.Series(["Politico", "Politico", "Politico", "Norland Times"]))
    assert (found["Politico"]["type"], found["Politico"]["articles"]) == ("organization", 1)
    assert found["Helen Baxter"]["articles"] == 4
