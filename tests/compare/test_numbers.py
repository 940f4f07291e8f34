"""The page, compare.json and mentions.parquet agree, whatever was found."""

import re

import lxml.html
import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from conspectus.analysis.comparison.mentions import MENTIONS, NAMES
from conspectus.annotate.tables import QUOTATIONS
from conspectus.document.blocks import Charts, Document, descendants
from conspectus.document.charts import Lines
from conspectus.document.comparison.page import comparison_document
from conspectus.formats.html import html
from conspectus.formats.pdf import pdf
from conspectus.languages.english import ENGLISH
from conspectus.report.comparison.assembly import Findings, compared
from conspectus.report.comparison.model import TONES, Accuracy, ToneAccuracy
from conspectus.report.ids import marks
from conspectus.settings import Settings
from tests.erasure.search import holding

ASKED = ["Acme", "Bolt", "Crux"]
MEASURED = Accuracy(mentions=100, right=0.7, sure=0.8, right_when_sure=0.75, majority_when_sure=0.4)
_TEXTS = ("id", "title", "text", "published", "modified", "source", "outlet", "url", "status")
_PLACES = ("topic", "section", "subsection", "story", "storyline")
ARTICLE = st.tuples(
    st.none() | st.integers(1, 6),
    st.none() | st.sampled_from([f"Outlet {n}" for n in range(16)]),
    st.integers(0, 16),
    st.lists(st.tuples(st.sampled_from(ASKED), st.none() | st.sampled_from(TONES)), max_size=4),
)


def made(articles, listed=3000, asked=ASKED):
    """Each article is its day, outlet and storyline, and the name and tone of each mention."""
    rows, found = [], []
    for n, (day, outlet, storyline, mentions) in enumerate(articles):
        published = day and f"2025-03-{day:02}T08:00:00+00:00"
        places = "1", "1", None, f"s{n // 3}", f"l{storyline}"
        rows.append((f"a{n}", f"Title {n}", "", published, None, outlet, outlet, None, "reported", *places))
        for at, (name, tone) in enumerate(mentions):
            sentence = f"{name} opened plant number {at} in the north of the country."
            found.append((name, f"a{n}", 100 * at, name, sentence, 0, 100 * at + len(name), f"a{n}", tone))
    schema = {**MENTIONS, "end": pl.Int64, "article": pl.String, "tone": pl.String}
    table = pl.DataFrame(rows, dict.fromkeys((*_TEXTS, *_PLACES), pl.String), orient="row")
    findings = Findings(
        names=pl.DataFrame([(name, name, "organization", [name]) for name in asked], NAMES, orient="row"),
        mentions=pl.DataFrame(found, schema, orient="row"),
        quotations=QUOTATIONS.to_frame(),
        articles=table.with_columns(marks(table)),
        headings={f"l{n}": f"Storyline {n}" for n in range(1, 17)},
        tone=ToneAccuracy(people=MEASURED, companies=MEASURED),
    )
    comparison, mentions = compared(findings, Settings(), ENGLISH)
    return comparison, mentions, comparison_document(comparison, mentions, listed)


def behind(page, link):
    """The mentions and the articles that the list behind a link says it has, and its element."""
    opening = page.get_element_by_id(link.get("href")[1:])
    counts = re.search(r"(\d+) mentions? in (\d+) article", opening.text_content())
    return int(counts[1]), int(counts[2]), next(opening.iterancestors("details"))


@settings(max_examples=12)
@given(st.lists(ARTICLE, min_size=1, max_size=60), st.sampled_from([20, 3000]))
def test_every_number_can_be_counted_again(articles, listed):
    comparison, mentions, document = made(articles, listed)
    page, voices = lxml.html.fromstring(html(document)), mentions.n_unique(["name", "article"])
    for name in comparison.names:
        own = mentions.filter(name=name.name)
        assert (name.articles, name.mentions) == (own["article"].n_unique(), own.height)
        assert abs(name.share * voices - name.articles) < 1e-3
        assert name.tone.model_dump() == {tone: own.filter(tone=tone).height for tone in TONES}
        for column in ("period", "outlet", "storyline"):
            counts = {one.key: one.articles[name.name] for one in getattr(comparison, f"by_{column}")}
            again = dict(own.group_by(column).agg(pl.col("article").n_unique()).rows())
            assert {key: count for key, count in counts.items() if count} == again

    present = [name for name in comparison.names if name.articles]
    for part in ("time", "outlets", "storylines", "tone"):
        rows = page.xpath(f"//section[@id='{part}']//tr[th[@scope='row']]")
        shown = [[_opened(page, cell, part) for cell in row.findall("td")] for row in rows]
        if part == "tone":
            assert shown in ([], [list(name.tone.model_dump().values()) for name in present])
        elif shown:
            assert list(map(sum, zip(*shown, strict=True))) == [name.articles for name in present]

    lists = page.xpath("//section[@id='sentences']//details[not(details)]")
    assert len(page.xpath("//li/p[mark]")) <= max(listed, len(lists))


def _opened(page, cell, part):
    """The count in a cell, once it is checked against the list that it opens."""
    if (link := cell.find("a")) is None:
        return 0
    count = int(re.search(r"(\d+)\)?$", link.text)[1])
    mentions, articles, listing = behind(page, link)
    assert count == (mentions if part == "tone" else articles)
    assert (len(listing.findall(".//mark")) == mentions) != ("Only " in listing.text_content())
    return count


def test_only_names_with_enough_articles_are_drawn_as_trends():
    many = [(day, "Post", 1, [("Acme", "neutral")]) for day in range(1, 7) for _ in range(16)]
    few = [(day, "Post", 1, [("Bolt", "neutral")]) for day in range(1, 7)]
    page = lxml.html.fromstring(html(made(many + few)[2]))
    assert page.xpath("//ul[@class='legend']//a/text()") == ["Acme"]
    assert "Too few articles to draw a line: Bolt." in page.text_content()
    assert [behind(page, point)[1] for point in page.xpath("//a[circle]")] == [16] * 6

    page = lxml.html.fromstring(html(made(many[::16] + few)[2]))
    assert not page.xpath("//polyline")
    assert "too few articles or dates to show a trend" in page.text_content()


def test_the_pdf_draws_eight_lines(tmp_path):
    asked = [f"Firm{letter}" for letter in "ABCDEFGH"]
    articles = [(day, "Post", 1, [(name, None) for name in asked]) for day in range(1, 5) for _ in range(3)]
    [chart] = [node for node in descendants(made(articles, asked=asked)[2].blocks) if isinstance(node, Lines)]
    (tmp_path / "chart.pdf").write_bytes(pdf(Document("Chart", [Charts([chart])])))
    assert holding("FirmH", tmp_path)
