import polars as pl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from conspectus.inputs.archive.query_match import judged, may_match


def table(*texts):
    return pl.DataFrame({"title": "", "subtitle": None, "text": texts})


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("cafe", "A CAFÉ opened."),
        ("café", "A cafe\u0301 opened."),
        ("cafe", "A cafÃ© opened."),
        ("cafe", "A caf&eacute; opened."),
        ("voila", "Et voilÃ  tout."),
        ("office", "The o\ufb03ce shut."),
        ("strasse", "Die Straße"),
        ("straße", "Die STRASSE"),
        ("quake", "A qu<b>ake</b> struck."),
        ("quake", "A qu\u200bake struck."),
        ("quake", "A \uff51\uff55\uff41\uff4b\uff45 struck."),
        ("москва", "Москва"),
        ("*quake$3", "Two earthquakes struck."),
        ("not flood", "A quake struck."),
        ("flood or (quake near3 struck)", "A quake struck."),
        ("body:atleast2 quake", "Quake upon quake."),
    ],
)
def test_no_hit_is_ruled_out_unread(query, text):
    assert judged(table(text), query)["hit"].item()
    assert table(text).filter(may_match(query)).height


@given(st.lists(st.sampled_from([*"fiFIeEéß ﬁ\xad\u200b\n-", "Ã©", "&#102;", "<i>", "ss"]), max_size=7))
@example(["ﬁ", "é"])
def test_nor_is_one_in_any_mixture_of_damage(pieces):
    articles = table("".join(pieces))
    for query in ("fie", "fi", "e*", "ss", "f and not e"):
        assert articles.filter(may_match(query)).height >= judged(articles, query)["hit"].item()


def test_what_lacks_a_needed_word_is_not_cleaned_even_if_it_is_damaged():
    articles = table("The vote in EspaÃ±a.", "An election â€” at last.", "The election vote.", "Rain.")
    assert articles.filter(may_match("election and (vote* or poll*)"))["text"].to_list() == [
        "The election vote."
    ]
