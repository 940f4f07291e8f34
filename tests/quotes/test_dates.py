"""The dates of the quotations that are shown."""

import polars as pl

from conspectus.languages.english import ENGLISH
from conspectus.report.quotes import chosen_quotes
from conspectus.report.texts import Texts
from conspectus.settings.quotes import QuoteSettings

WORDS = "We will build a higher wall"


def dates(*articles):
    """The dates that are shown for Varga, from each article's day of March, words and clause of saying."""
    rows = [
        {
            "speaker": "Varga",
            "quote": words,
            "article": f"a{n}",
            "start": 1,
            "end": 1 + len(words),
            "published": f"2017-03-{day}T09:00:00+00:00",
            "source": None,
            "storyline": "t1",
            "text": f'"{words}," Varga {clause}.',
        }
        for n, (day, words, clause) in enumerate(articles)
    ]
    table, totals = pl.DataFrame(rows), pl.DataFrame({"name": ["Varga"], "type": "person", "tracked": False})
    reported = table.select("text", id="article", record="article")

    def spans(records):
        return pl.DataFrame({"record": records, "starts": [[0]] * len(records)})

    texts = Texts(lambda _: [reported], spans)
    shown = chosen_quotes(
        table.drop("text"), reported.drop("text"), texts, [], totals, QuoteSettings(), ENGLISH
    )
    return [quote.date for quote in shown.people["Varga"]]


def test_recalled_words_are_shown_last_and_without_a_date():
    other = "The schools open again after the holidays"
    assert dates((15, WORDS, "said at the time"), (16, other, "said")) == ["2017-03-16", None]


def test_one_article_that_recalls_the_words_speaks_for_the_others_of_its_day():
    assert dates((16, WORDS, "said"), (16, WORDS, "said in 2012")) == [None]


def test_repeated_words_have_the_day_on_which_they_first_ran():
    longer = f"{WORDS}. It is going to stand for a hundred years, whatever the river does to it"
    assert dates((10, WORDS, "said"), (16, longer, "said"), (17, WORDS, "said last week")) == ["2017-03-10"]
